// A weighted sum that leaves a given remainder. Only remainders are ever added up, so the number
// may have any length, and the last open term is left with just the values that complete it.
#include <algorithm>

#include "engine/backtrack/rules/rules.hpp"

namespace pzl::backtrack {
namespace {

// Small terms and a small modulus: all from tables.
class SmallRemainderRule final : public Propagator {
 public:
  SmallRemainderRule(const Builder& builder, const Addends& addends, std::uint32_t modulus,
                     std::uint32_t left)
      : modulus_(modulus), start_(modulus - left) {
    for (const auto& [x, weight] : addends) {
      entries_.push_back({x.var, shares_.size(), completions_.size()});
      shares_.resize(shares_.size() + highest(builder.allowed(x.var)) + 1);
      completions_.resize(completions_.size() + modulus);
      for (const int position : Bits{builder.allowed(x.var)}) {
        const std::int64_t share = floor_mod(weight * (x.base + position), modulus).small();
        shares_[entries_.back().shares + position] = static_cast<std::uint8_t>(share);
        completions_[entries_.back().completions + (modulus - share) % modulus] |= bit(position);
      }
    }
  }

  bool run(Store& store, std::uint32_t /*task*/) const override {
    const Entry* open = nullptr;
    std::uint32_t sum = start_;
    store.spend(entries_.size());
    for (const Entry& entry : entries_) {
      if (store.fixed(entry.var)) {
        sum += shares_[entry.shares + lowest(store.mask(entry.var))];
      } else if (std::exchange(open, &entry) != nullptr) {
        return true;
      }
    }
    sum %= modulus_;
    return open == nullptr ? sum == 0
                           : store.keep(open->var, completions_[open->completions + sum]);
  }

 private:
  struct Entry {
    Var var;
    std::size_t shares, completions;
  };

  std::vector<Entry> entries_;
  std::vector<std::uint8_t> shares_;  // Per term and position, what it adds.
  std::vector<Mask> completions_;     // Per term and sum of the others, the positions that fit.
  std::uint32_t modulus_, start_;
};

// The x in [0, modulus) with factor * x = 1; the two are coprime. By Euclid's algorithm.
Integer modular_inverse(Integer factor, const Integer& modulus) {
  Integer other = modulus;
  Integer inverse = 1;
  Integer previous = 0;
  while (other != 0) {
    const Integer times = floor_div(factor, other);
    factor = std::exchange(other, factor - times * other);
    inverse = std::exchange(previous, inverse - times * previous);
  }
  return floor_mod(inverse, modulus);
}

class RemainderRule final : public Propagator {
 public:
  RemainderRule(Addends addends, Integer modulus, Integer left)
      : addends_(std::move(addends)), modulus_(std::move(modulus)), left_(std::move(left)) {}

  bool run(Store& store, std::uint32_t /*task*/) const override {
    const auto is_open = [&](const Addend& addend) { return !store.fixed(addend.term.var); };
    store.spend(addends_.size());
    const auto open = std::find_if(addends_.begin(), addends_.end(), is_open);
    if (open != addends_.end() && std::any_of(open + 1, addends_.end(), is_open)) return true;
    Integer missing = left_;
    for (const Addend& addend : addends_) {
      if (!is_open(addend)) missing -= addend.weight * store.exact_low(addend.term);
    }
    store.spend((100 + 8 * addends_.size()) * (modulus_.is_small() ? 1 : 30));
    missing = floor_mod(missing, modulus_);
    return open == addends_.end() ? missing == 0 : complete(store, *open, missing);
  }

 private:
  bool complete(Store& store, const Addend& last, const Integer& missing) const {
    constexpr std::uint64_t kMostFiltered = 4096;
    const Integer common = gcd(last.weight, modulus_);
    if (floor_mod(missing, common) != 0) return false;
    const Integer step = floor_div(modulus_, common);
    const Integer wanted =
        floor_div(missing, common) * modular_inverse(floor_div(last.weight, common), step);
    const Term x = last.term;
    const Bounds range = store.bounds(x);
    if (!store.narrow_exact(x, range.low + floor_mod(wanted - range.low, step),
                            range.high - floor_mod(range.high - wanted, step))) {
      return false;
    }
    if (x.huge() || store.size(x) > kMostFiltered) return true;
    store.spend(15 * store.size(x));
    return store.filter(x,
                        [&](std::int64_t value) { return floor_mod(wanted - value, step) == 0; });
  }

  Addends addends_;
  Integer modulus_, left_;
};

// A remainder modulo 14 is one modulo 2 and one modulo 7, and the first may need far fewer terms.
std::vector<Integer> coprime_factors(Integer modulus) {
  constexpr int kLargestTried = 100;
  std::vector<Integer> factors;
  for (int prime = 2; prime <= kLargestTried && modulus > 1; ++prime) {
    Integer factor = 1;
    for (; floor_mod(modulus, prime) == 0; modulus = floor_div(modulus, prime)) factor *= prime;
    if (factor > 1) factors.push_back(factor);
  }
  if (modulus > 1) factors.push_back(modulus);
  return factors;
}

Addends reduced(const Addends& addends, const Integer& modulus) {
  Addends left;
  for (const auto& [x, weight] : addends) {
    if (Integer rest = floor_mod(weight, modulus); rest != 0) left.push_back({x, std::move(rest)});
  }
  return left;
}

void post_one_remainder(Builder& builder, Addends addends, const Integer& modulus,
                        const Integer& left) {
  constexpr int kLargestTabulated = 256;
  addends = shortened(builder, std::move(addends));
  if (modulus <= kLargestTabulated &&
      std::ranges::all_of(addends, [](const Addend& addend) { return addend.term.small(); })) {
    const auto word = [](const Integer& n) { return static_cast<std::uint32_t>(n.small()); };
    builder.add_job(builder.make<SmallRemainderRule>(builder, addends, word(modulus), word(left)),
                    Tier::Quick, Passes::One);
    for (const Addend& addend : addends) builder.watch(addend.term.var, Event::Fixed);
    return;
  }
  builder.add_job(builder.make<RemainderRule>(addends, modulus, left), Tier::Middle);
  for (const auto& [x, weight] : addends) {
    builder.watch(x.var, x.small() ? Event::Fixed : Event::Changed);
  }
}

}  // namespace

void post_remainder(Builder& builder, const Addends& addends, const Integer& modulus,
                    const Integer& left) {
  // Factors that need every term stay together, as one rule is quicker than several.
  Integer together = 1;
  for (const Integer& factor : coprime_factors(modulus)) {
    Addends needed = reduced(addends, factor);
    if (needed.size() == addends.size()) {
      together *= factor;
    } else {
      post_one_remainder(builder, std::move(needed), factor, floor_mod(left, factor));
    }
  }
  if (together > 1) {
    post_one_remainder(builder, reduced(addends, together), together, floor_mod(left, together));
  }
}

}  // namespace pzl::backtrack
