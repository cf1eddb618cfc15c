// Differences of variables that are all distinct, without a variable for each. A difference that is
// settled is kept from the others a word of values at a time. A chain of positive differences spans
// at least the smallest values that are still free.
#include "engine/backtrack/rules/rules.hpp"

namespace pzl::backtrack {
namespace {

// A set of the numbers from -kWidestDifference to kWidestDifference.
class DifferenceSet {
 public:
  bool has(std::int64_t value) const { return (from(value) & 1) != 0; }
  void add(std::int64_t value) { words_[(value + kZero) / 64] |= bit((value + kZero) % 64); }
  // Bit i stands for first + i. The first may be up to 64 out of range.
  Mask from(std::int64_t first) const {
    const auto at = static_cast<std::uint64_t>(first + kZero);
    return words_[at / 64] >> (at % 64) | words_[at / 64 + 1] << 1 << (63 - at % 64);
  }

 private:
  static constexpr std::int64_t kZero = kWidestDifference + 64;

  std::array<Mask, 2 * kZero / 64 + 2> words_{};
};

class DifferencesRule final : public Propagator {
 public:
  explicit DifferencesRule(Differences all) : all_(std::move(all)) {}

  bool run(Store& store, std::uint32_t /*task*/) const override {
    store.spend(40 + 6 * all_.pairs.size());
    Values values;
    for (std::size_t at = 0; at < all_.terms.size(); ++at) {
      values[at] = store.fixed(all_.terms[at].var) ? store.low(all_.terms[at]) : kLoose;
    }
    DifferenceSet taken, negated;
    for (const auto& [a, b] : all_.pairs) {
      if (values[a] == kLoose || values[b] == kLoose) continue;
      if (taken.has(values[a] - values[b])) return false;
      taken.add(values[a] - values[b]);
      negated.add(values[b] - values[a]);
    }
    if (!stretch_chain(store, values, taken)) return false;
    for (std::size_t at = 0; at < all_.terms.size(); ++at) {
      if (values[at] != kLoose) continue;
      const Term x = all_.terms[at];
      for (std::int64_t word = (store.low(x) - x.base) / 64; x.base + 64 * word <= store.high(x);
           ++word) {
        const std::int64_t first = x.base + 64 * word;
        Mask gone = 0;
        for (const int other : Bits{all_.subtracted[at]}) {
          if (values[other] != kLoose) gone |= taken.from(first - values[other]);
        }
        for (const int other : Bits{all_.minuends[at]}) {
          if (values[other] != kLoose) gone |= negated.from(first - values[other]);
        }
        if (!store.remove_word(x, word, gone)) return false;
      }
    }
    return true;
  }

 private:
  static constexpr std::int64_t kLoose = INT64_MIN;
  using Values = std::array<std::int64_t, 64>;  // Per term, as the run began.

  bool stretch_chain(Store& store, const Values& values, const DifferenceSet& taken) const {
    const std::vector<std::uint32_t>& chain = all_.chain;
    Values spans{};  // The least sum of so many differences that are not settled.
    for (std::int64_t count = 1, free = 1; count < std::ssize(chain); ++count, ++free) {
      while (free <= kWidestDifference && taken.has(free)) ++free;
      spans[count] = spans[count - 1] + free;
    }
    // Each stretch runs from a fixed term, or an end, to the next.
    for (std::size_t first = 0, last = 1; last < chain.size(); ++last) {
      if (values[chain[last]] == kLoose && last + 1 < chain.size()) continue;
      const std::int64_t low = store.low(all_.terms[chain[first]]);
      const std::int64_t high = store.high(all_.terms[chain[last]]);
      const bool is_settled =
          last == first + 1 && values[chain[first]] != kLoose && values[chain[last]] != kLoose;
      for (std::size_t at = first; at <= last && !is_settled; ++at) {
        if (!store.narrow(all_.terms[chain[at]], low + spans[at - first],
                          high - spans[last - at])) {
          return false;
        }
      }
      first = last;
    }
    return true;
  }

  Differences all_;
};

}  // namespace

void post_differences(Builder& builder, const Differences& differences) {
  builder.add_job(builder.make<DifferencesRule>(differences), Tier::Quick);
  builder.watch_each(differences.terms, Event::Fixed);
  if (!differences.chain.empty()) builder.watch(differences.terms[differences.chain.back()].var);
}

}  // namespace pzl::backtrack
