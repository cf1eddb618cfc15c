#include "engine/symmetry/orbits/branches.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "base/disjoint_sets.hpp"
#include "base/lists.hpp"
#include "base/mapped.hpp"

namespace pzl::orbits {
namespace {

using Subset = std::uint32_t;
constexpr std::size_t kMostMembers = 32, kMostSubsets = 256;

bool is_item(const Bound& bound) {
  return bound.low == 1 && bound.high == 1 && bound.modulus == 0 &&
         std::ranges::all_of(bound.terms, [](const auto& term) { return term.second == 1; });
}

// Ascending: those in which no member rules out another. Nothing if they are too many.
std::optional<std::vector<Subset>> possible_subsets(const Position& position,
                                                    const std::vector<Literal>& members) {
  std::vector<Subset> subsets{0};
  for (std::size_t at = 0; at < members.size(); ++at) {
    Position with_it = position;
    with_it.decide(members[at], true);
    if (with_it.has_failed()) continue;
    Subset clashing = 0;
    for (std::size_t other = 0; other < at; ++other) {
      clashing |= Subset{with_it.is_false(members[other])} << other;
    }
    for (const Subset rest : filtered(subsets, [&](Subset one) { return !(one & clashing); })) {
      subsets.push_back(rest | Subset{1} << at);
    }
    if (subsets.size() > kMostSubsets) return std::nullopt;
  }
  return subsets;
}

}  // namespace

Orbits::Orbits(const Position& position, std::size_t literals, bool with_form, Effort& effort)
    : position_(position),
      effort_(effort),
      open_(indices_where(literals, [&](Literal one) { return position.is_open(one); })),
      bounds_(position.open_bounds()),
      group_(automorphisms_of(position.graph(open_, bounds_), with_form, effort)),
      orbit_sizes_(open_.size()) {
  for (std::size_t at = 0; at < open_.size(); ++at) ++orbit_sizes_[group_.orbits[at]];
}

std::size_t Orbits::vertex(Literal literal) const {
  return std::ranges::lower_bound(open_, literal) - open_.begin();
}

std::vector<Literal> Orbits::orbit(Literal literal) const {
  const int wanted = orbit_of(literal);
  const auto is_in = [&](std::size_t at) { return group_.orbits[at] == wanted; };
  return mapped(indices_where(open_.size(), is_in), [&](std::size_t at) { return open_[at]; });
}

std::vector<Branch> Orbits::split_by(const std::vector<Literal>& item) const {
  std::vector<Branch> branches;
  std::map<int, std::size_t> by_orbit;
  for (const Literal literal : item) {
    const auto [entry, is_new] = by_orbit.try_emplace(orbit_of(literal), branches.size());
    if (is_new) {
      const bool is_rigid = orbit_sizes_[entry->first] >= order();
      branches.push_back({{literal}, {}, 0, 1 / static_cast<double>(item.size()), is_rigid});
    }
    ++branches[entry->second].weight;
  }
  return branches;
}

// The one with the fewest branches for its size, among those that some symmetry moves. Of equal
// ones that branch at all, that whose literals rule out most.
std::optional<std::vector<Literal>> Orbits::best_item() const {
  constexpr double kWorkPerLiteral = 30;
  std::optional<std::vector<Literal>> best;
  std::vector<double> rivals(open_.size());
  for (const Bound& bound : bounds_) {
    const auto size = static_cast<double>(bound.terms.size());
    effort_.spend(kWorkPerLiteral * size);
    for (const auto& term : bound.terms) rivals[vertex(term.first)] += bound.high == 1 ? size : 0;
  }
  std::pair least{HUGE_VAL, 0.0};
  for (const Bound& bound : bounds_) {
    if (!is_item(bound)) continue;
    std::vector<Literal> item = mapped(bound.terms, [](const auto& term) { return term.first; });
    std::vector<int> orbits = mapped(item, [&](Literal one) { return orbit_of(one); });
    sort_unique(orbits);
    if (std::ranges::none_of(orbits, [&](int orbit) { return orbit_sizes_[orbit] > 1; })) continue;
    std::pair cost{std::log(orbits.size()) / std::log(item.size()), 0.0};
    for (const Literal one : item) cost.second -= orbits.size() > 1 ? rivals[vertex(one)] : 0;
    if (cost >= least) continue;
    least = cost;
    best = std::move(item);
  }
  return best;
}

// By which members of an orbit are true. Each is thought to be so at these odds.
std::optional<std::vector<Branch>> Orbits::split_by_subsets(const std::vector<Literal>& members,
                                                            double odds) const {
  if (members.size() > kMostMembers) return std::nullopt;
  const std::optional<std::vector<Subset>> subsets = possible_subsets(position_, members);
  if (!subsets) return std::nullopt;
  DisjointSets alike(subsets->size());
  for (const std::vector<int>& generator : group_.generators) {
    effort_.spend(static_cast<double>(subsets->size() * members.size()));
    const std::vector<std::size_t> images = mapped(members, [&](Literal member) -> std::size_t {
      return std::ranges::lower_bound(members, open_[generator[vertex(member)]]) - members.begin();
    });
    for (std::size_t at = 0; at < subsets->size(); ++at) {
      Subset image = 0;
      for (std::size_t bit = 0; bit < members.size(); ++bit) {
        image |= ((*subsets)[at] >> bit & 1) << images[bit];
      }
      const auto found = std::ranges::lower_bound(*subsets, image);
      if (found != subsets->end() && *found == image) alike.join(at, found - subsets->begin());
    }
  }
  std::map<std::size_t, Branch> by_leader;
  double chances = 0;
  for (std::size_t at = 0; at < subsets->size(); ++at) {
    const Subset subset = (*subsets)[at];
    const double chance = std::pow(odds, std::popcount(subset));
    chances += chance;
    Branch& branch =
        by_leader.try_emplace(alike.leader(at), Branch{{}, {}, 0, chance}).first->second;
    branch.is_rigid = ++branch.weight >= order();
    for (std::size_t bit = 0; branch.weight == 1 && bit < members.size(); ++bit) {
      (subset >> bit & 1 ? branch.taken : branch.denied).push_back(members[bit]);
    }
  }
  if (by_leader.size() == subsets->size()) return std::nullopt;
  std::vector<Branch> branches = mapped(by_leader, [](const auto& entry) { return entry.second; });
  for (Branch& branch : branches) branch.share /= chances;
  return branches;
}

// As one branch that denies the others, they leave a search its own order, and so can do no harm.
std::vector<Branch> Orbits::with_rigid_ones_joined(std::vector<Branch> branches,
                                                   const std::vector<Literal>& item) const {
  const auto first = std::ranges::find_if(branches, &Branch::is_rigid);
  if (first == branches.end()) return branches;
  Branch joined{{}, item, first->weight, 0, true};
  std::erase_if(branches, [&](const Branch& branch) {
    if (!branch.is_rigid || branch.weight != joined.weight) return false;
    std::erase(joined.denied, branch.taken[0]);
    joined.share += branch.share;
    return true;
  });
  branches.push_back(std::move(joined));
  return branches;
}

// A split by an item uses up the symmetries that carry its literals out of it, and gains nothing by
// those. A split by the subsets of an orbit gains by them all, but only small orbits allow it.
std::optional<std::vector<Branch>> Orbits::best_split() const {
  const std::optional<std::vector<Literal>> item = best_item();
  if (!item) return std::nullopt;
  std::vector<Branch> branches = split_by(*item);
  const auto spills = std::ranges::find_if(branches, [&](const Branch& branch) {
    return orbit_sizes_[orbit_of(branch.taken[0])] > branch.weight;
  });
  if (spills != branches.end() && branches.size() > 1) {
    const double odds = 1 / static_cast<double>(item->size() - 1);
    if (auto by_subsets = split_by_subsets(orbit(spills->taken[0]), odds)) return by_subsets;
  }
  if (branches.size() == item->size()) return std::nullopt;
  return with_rigid_ones_joined(std::move(branches), *item);
}

// Orbital branching: if any literal of an orbit can be true, then the first can.
std::optional<std::vector<Branch>> Orbits::split_for_any() const {
  std::optional<std::vector<Branch>> best;
  double most = 0;
  for (std::size_t at = 0; at < open_.size(); ++at) {
    const double size = orbit_sizes_[at];
    if (size < 2) continue;
    effort_.spend(static_cast<double>(open_.size()));
    Position with_it = position_;
    with_it.decide(open_[at], true);
    const auto is_decided = [&](Literal other) { return !with_it.is_open(other); };
    const auto decided = static_cast<double>(std::ranges::count_if(open_, is_decided));
    if (size * decided <= most) continue;
    most = size * decided;
    const double one = 1 / (1 + decided), none = std::pow(1 - one, size);
    const auto weight = static_cast<std::uint32_t>(std::ceil((1 - none) / one));
    best = {{{open_[at]}, {}, weight, one, size >= order()},
            {{}, orbit(open_[at]), 1, std::max(none, one * one)}};
  }
  return best;
}

}  // namespace pzl::orbits
