#include "engine/normal/order/order_cost.hpp"

#include <cmath>
#include <numeric>

namespace pzl {
namespace {

constexpr double kUsualChoices = 3;

// Rounds to sixteenths, so that the last digits of a library's logarithm do not matter.
LogSize to_log_size(double logarithm) {
  constexpr double kLargest = 1e5;
  if (!(logarithm > 0)) return 0;
  return std::llround(std::min(logarithm, kLargest) * 16) * (kDoubling / 16);
}

}  // namespace

OrderCost::OrderCost(const RuleGraph& graph, const std::vector<double>& weights,
                     const OrderHints& hints)
    : graph_(graph),
      both_ends_(hints.both_ends),
      choices_(graph.slot_count()),
      rules_(graph.scope_count()) {
  for (std::size_t slot = 0; slot < choices_.size(); ++slot) {
    choices_[slot] = to_log_size(hints.choices.empty() ? kUsualChoices : hints.choices[slot]);
  }
  for (std::size_t scope = 0; scope < rules_.size(); ++scope) {
    Rule& rule = rules_[scope];
    for (const std::uint32_t slot : graph.slots_of(scope)) {
      rule.per_slot += choices_[slot];
      ++rule.size;
    }
    rule.per_slot /= std::max(rule.size, 1U);
    rule.weight = to_log_size(weights[scope]);
    rule.pruning = hints.pruning.empty() ? std::min(rule.weight, rule.per_slot)
                                         : to_log_size(hints.pruning[scope]);
  }
  limit_pruning();
}

// Rules overlap in what they rule out. Taken at their word they may leave no paths at all, and then
// every order would look free.
void OrderCost::limit_pruning() {
  const LogSize most = std::accumulate(choices_.begin(), choices_.end(), LogSize{0}) / 4 * 3;
  LogSize all = 0;
  for (const Rule& rule : rules_) all += rule.pruning;
  if (all <= most) return;
  for (Rule& rule : rules_) rule.pruning = static_cast<LogSize>(Int128{rule.pruning} * most / all);
}

std::vector<LogSize> OrderCost::totals(const std::vector<SlotId>& order) const {
  std::vector<std::uint32_t> filled(rules_.size());
  std::vector<LogSize> found(order.size() + 1);
  OrderEstimate estimate;
  for (std::size_t depth = 0; depth < order.size(); ++depth) {
    step(estimate, order[depth],
         [&](std::uint32_t scope) { return rules_[scope].change(filled[scope]++); });
    found[depth + 1] = estimate.total;
  }
  return found;
}

LogSize OrderCost::of(const std::vector<SlotId>& order) const {
  const std::vector<LogSize> forward = totals(order);
  LogSize least = forward.back();
  if (!both_ends_) return least;
  const std::vector<LogSize> backward = totals({order.rbegin(), order.rend()});
  for (std::size_t cut = 0; cut < order.size(); ++cut) {
    least = std::min(least, log_add(forward[cut], backward[order.size() - cut]));
  }
  return least;
}

}  // namespace pzl
