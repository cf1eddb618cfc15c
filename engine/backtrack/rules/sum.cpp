// Weighted sums of any terms: each is narrowed to what the bounds of the others leave it.
#include <algorithm>

#include "engine/backtrack/rules/rules.hpp"

namespace pzl::backtrack {
namespace {

class SumRule final : public Propagator {
 public:
  SumRule(Addends addends, Bounds total) : addends_(std::move(addends)), total_(std::move(total)) {}

  bool run(Store& store, std::uint32_t /*task*/) const override {
    Integer room = total_.high;  // How far the sum may rise from its least, and fall from its most.
    Integer spare = -total_.low;
    for (const auto& [x, weight] : addends_) {
      const bool rising = weight.sign() > 0;
      room -= weight * (rising ? store.exact_low(x) : store.exact_high(x));
      spare += weight * (rising ? store.exact_high(x) : store.exact_low(x));
    }
    store.spend(addends_.size() * (room.is_small() && spare.is_small() ? 20 : 300));
    if (room.sign() < 0 || spare.sign() < 0) return false;
    const Integer& slack = std::min(room, spare);
    for (const auto& [x, weight] : addends_) {
      if (store.fixed(x.var)) continue;
      const Bounds range = store.bounds(x);
      const Integer step = abs(weight);
      if (step * (range.high - range.low) <= slack) continue;
      const bool rising = weight.sign() > 0;
      if (!store.narrow_exact(x, range.high - floor_div(rising ? spare : room, step),
                              range.low + floor_div(rising ? room : spare, step))) {
        return false;
      }
    }
    return true;
  }

 private:
  Addends addends_;  // Their variables differ.
  Bounds total_;
};

// Rewrites the addends as distinct open variables with no base. Returns the constant left over.
Integer take_constant(const Builder& builder, Addends& addends) {
  std::ranges::stable_sort(addends, {}, [](const Addend& addend) { return addend.term.var; });
  Integer constant;
  Addends open;
  for (const auto& [x, weight] : addends) {
    const Bounds range = builder.bounds(x);
    constant += weight * (range.low == range.high ? range.low : x.base);
    if (range.low == range.high) continue;
    if (open.empty() || open.back().term.var != x.var) open.push_back({{x.var, x.width, 0}, 0});
    open.back().weight += weight;
  }
  std::erase_if(open, [](const Addend& addend) { return addend.weight == 0; });
  addends = std::move(open);
  return constant;
}

Bounds reach_of(const Builder& builder, const Addends& addends) {
  Bounds reach;
  for (const auto& [x, weight] : addends) {
    const Bounds range = builder.bounds(x);
    reach.low += weight * (weight > 0 ? range.low : range.high);
    reach.high += weight * (weight > 0 ? range.high : range.low);
  }
  return reach;
}

Integer divide_by_common_factor(Addends& addends) {
  Integer factor;
  for (const Addend& addend : addends) {
    if (factor != 1) factor = gcd(factor, addend.weight);
  }
  if (factor <= 1) return 1;
  for (Addend& addend : addends) addend.weight = floor_div(addend.weight, factor);
  return factor;
}

bool all_small(const Addends& addends) {
  constexpr std::size_t kMostWeightBits = 48;
  return std::ranges::all_of(addends, [](const Addend& addend) {
    return addend.term.small() && addend.weight.bits() <= kMostWeightBits;
  });
}

}  // namespace

void post_sum(Builder& builder, Addends addends, Integer low, Integer high) {
  addends = shortened(builder, std::move(addends));
  const Integer constant = take_constant(builder, addends);
  const Integer factor = divide_by_common_factor(addends);
  const Bounds reach = reach_of(builder, addends);
  low = std::max(reach.low, ceil_div(low - constant, factor));
  high = std::min(reach.high, floor_div(high - constant, factor));
  if (low > high) return builder.fail();
  if (low == reach.low && high == reach.high) return;
  if (addends.size() == 1) {
    const bool rising = addends[0].weight > 0;
    return builder.narrow(addends[0].term, rising ? low : -high, rising ? high : -low);
  }
  if (all_small(addends)) return post_small_sum(builder, addends, low.small(), high.small());
  builder.add_job(builder.make<SumRule>(addends, Bounds{low, high}),
                  addends.size() <= 3 ? Tier::Quick : Tier::Middle);
  for (const Addend& addend : addends) builder.watch(addend.term.var);
}

Term sum_of(Builder& builder, Addends addends, const Integer& offset) {
  const Bounds reach = reach_of(builder, addends);
  const Term total = builder.variable(reach.low + offset, reach.high + offset);
  addends.push_back({total, -1});
  post_sum(builder, std::move(addends), -offset, -offset);
  return total;
}

Addends shortened(Builder& builder, Addends addends) {
  while (addends.size() > kLongestRule) {
    Addends totals;
    for (std::size_t first = 0; first < addends.size(); first += kBranching) {
      const std::size_t end = std::min(first + kBranching, addends.size());
      Addends group(addends.begin() + first, addends.begin() + end);
      const Integer factor = divide_by_common_factor(group);
      totals.push_back({sum_of(builder, std::move(group)), factor});
    }
    addends = std::move(totals);
  }
  return addends;
}

}  // namespace pzl::backtrack
