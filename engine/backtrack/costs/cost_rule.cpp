#include "engine/backtrack/costs/cost_rule.hpp"

namespace pzl::backtrack {

CostRule::CostRule(Builder& builder, const std::vector<Var>& slots)
    : cost_(builder.cost().term), rest_(builder.cost().base) {
  for (const std::vector<std::int64_t>& prices : builder.cost().prices) {
    if (!prices.empty()) rest_ += std::ranges::min(prices);
  }
  for (const Var slot : slots) rest_ -= std::ranges::min(builder.cost().prices[slot]);
}

bool CostRule::run(Store& store, std::uint32_t /*task*/) const {
  constexpr std::int64_t kPastAnyTotal = std::int64_t{4096} << 32;
  return store.cell(store.network().cost.is_limited) == 0 ||
         bound(store, std::clamp(store.high(cost_) - rest_, -kPastAnyTotal, kPastAnyTotal));
}

CostRule::Numbers CostRule::load(const Store& store, CellIndex first, std::size_t count) {
  Numbers numbers(count);
  for (std::size_t at = 0; at < count; ++at) numbers[at] = store.cell(first + at);
  return numbers;
}

void CostRule::save(Store& store, CellIndex first, const Numbers& numbers) {
  for (const std::uint64_t number : numbers) {
    if (store.cell(first) != number) store.set_cell(first, number);
    ++first;
  }
}

std::pair<std::int64_t, CostRule::Numbers> CostRule::tuned(
    Store& store, CellIndex first, std::size_t count, std::int64_t goal,
    const std::function<std::int64_t(const Numbers&)>& relax,
    const std::function<bool(Numbers&, std::int64_t)>& tune) {
  constexpr std::int64_t kColdPatience = 10, kMostHalvings = 5, kRoundsPerPatience = 12;
  Numbers trial = load(store, first, count), best = trial;
  // The steps are halved after so many setbacks. Multipliers from the node above need little
  // tuning.
  const std::int64_t patience =
      std::ranges::count(trial, 0) == std::ssize(trial) ? kColdPatience : 1;
  std::int64_t highest = INT64_MIN, setbacks = 0;
  for (std::int64_t round = 0;
       round < kRoundsPerPatience * patience && setbacks < kMostHalvings * patience; ++round) {
    const std::int64_t reached = relax(trial);
    setbacks += reached <= highest;
    if (reached > highest) best = trial;
    highest = std::max(highest, reached);
    if (reached >= goal || !tune(trial, 2 * (goal - reached) >> (setbacks / patience))) break;
  }
  save(store, first, best);
  return {highest, std::move(best)};
}

void add_cost_job(Builder& builder, const CostRule& rule, const std::vector<Var>& slots) {
  builder.add_job(rule, Tier::Slow, Passes::One);
  builder.watch(builder.cost().term.var);
  for (const Var slot : slots) builder.watch(slot);
}

}  // namespace pzl::backtrack
