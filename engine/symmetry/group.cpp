#include "engine/symmetry/group.hpp"

#include <map>
#include <numeric>

#include "base/disjoint_sets.hpp"

namespace pzl {
namespace {

// Multiplies the symmetries of a list, by their indices.
class Products {
 public:
  // Stands for the identity, and for any other product that is not in the list.
  static constexpr std::size_t kUnlisted = SIZE_MAX;

  explicit Products(const std::vector<Symmetry>& symmetries) : symmetries_(symmetries) {
    for (std::size_t at = 0; at < symmetries.size(); ++at)
      index_.emplace(action_of(symmetries[at]), at);
  }

  std::size_t operator()(std::size_t first, std::size_t then) const {
    const Symmetry &a = symmetries_[first], &b = symmetries_[then];
    std::vector<std::uint32_t> action;
    for (const CellId cell : a.image.landmarks()) action.push_back(b.image[a.image[cell]]);
    for (const PieceId twin : a.pieces->twins)
      action.push_back(twin.valid() ? b.pieces->twins[twin] : twin);
    const auto found = index_.find(action);
    return found == index_.end() ? kUnlisted : found->second;
  }

 private:
  const std::vector<Symmetry>& symmetries_;
  std::map<std::vector<std::uint32_t>, std::size_t> index_;
};

// All the products of the generators that it has been given.
class Subgroup {
 public:
  Subgroup(const Products& products, std::size_t count, const Stop& stop)
      : products_(products), stop_(stop), holds_(count) {}

  const std::vector<bool>& holds() const { return holds_; }
  const std::vector<std::size_t>& generators() const { return generators_; }

  void extend(std::size_t generator) {
    generators_.push_back(generator);
    add(generator);
    for (std::size_t done = 0; done < members_.size();) {
      stop_.throw_if_requested();
      const std::size_t member = members_[done++];
      for (const std::size_t next : generators_) add(products_(member, next));
    }
  }

 private:
  void add(std::size_t member) {
    if (member == Products::kUnlisted || holds_[member]) return;
    holds_[member] = true;
    members_.push_back(member);
  }

  const Products& products_;
  const Stop& stop_;
  std::vector<bool> holds_;
  std::vector<std::size_t> members_, generators_;
};

// Its first, second and further powers, up to the identity but without it.
std::vector<std::size_t> powers_of(const Products& products, std::size_t symmetry) {
  std::vector<std::size_t> powers;
  for (std::size_t at = symmetry; at != Products::kUnlisted; at = products(at, symmetry))
    powers.push_back(at);
  return powers;
}

}  // namespace

std::vector<std::uint32_t> action_of(const Symmetry& symmetry) {
  std::vector<std::uint32_t> action;
  for (const CellId cell : symmetry.image.landmarks()) action.push_back(symmetry.image[cell]);
  action.insert(action.end(), symmetry.pieces->twins.begin(), symmetry.pieces->twins.end());
  return action;
}

std::vector<bool> subgroup_passing(const std::vector<Symmetry>& symmetries,
                                   const std::function<bool(const Symmetry&)>& test,
                                   const Stop& stop) {
  const Products products(symmetries);
  Subgroup passing(products, symmetries.size(), stop);
  for (std::size_t at = 0; at < symmetries.size(); ++at) {
    stop.throw_if_requested();
    if (!passing.holds()[at] && test(symmetries[at])) passing.extend(at);
  }
  return passing.holds();
}

std::vector<Kindred> kindreds_of(const std::vector<Symmetry>& symmetries, const Stop& stop) {
  const Products products(symmetries);
  Subgroup whole(products, symmetries.size(), stop);
  for (std::size_t at = 0; at < symmetries.size(); ++at) {
    if (!whole.holds()[at]) whole.extend(at);
  }
  DisjointSets kin(symmetries.size());
  for (const std::size_t generator : whole.generators()) {
    // For any two motions, a b is conjugate to b a. That makes all the conjugates by b.
    for (std::size_t other = 0; other < symmetries.size(); ++other) {
      stop.throw_if_requested();
      const std::size_t product = products(other, generator);
      if (product != Products::kUnlisted) kin.join(product, products(generator, other));
    }
  }
  std::vector<bool> powered(symmetries.size());
  for (std::size_t at = 0; at < symmetries.size(); ++at) {
    if (powered[kin.leader(at)]) continue;
    stop.throw_if_requested();
    const std::vector<std::size_t> powers = powers_of(products, at);
    for (std::size_t exponent = 2; exponent <= powers.size(); ++exponent) {
      if (std::gcd(exponent, powers.size() + 1) == 1) kin.join(at, powers[exponent - 1]);
    }
    powered[kin.leader(at)] = true;
  }
  std::vector<Kindred> kindreds;
  std::map<std::size_t, std::size_t> by_leader;
  for (std::size_t at = 0; at < symmetries.size(); ++at) {
    const auto [entry, is_new] = by_leader.try_emplace(kin.leader(at), kindreds.size());
    if (is_new) kindreds.push_back({&symmetries[at], 0});
    ++kindreds[entry->second].count;
  }
  return kindreds;
}

}  // namespace pzl
