// Tries several orders, as many as the puzzle's size allows, and keeps the cheapest.
#include <cassert>

#include "engine/normal/order/order_cost.hpp"

namespace pzl {
namespace {

class BestOrder {
 public:
  explicit BestOrder(const OrderCost& cost) : cost_(cost), order_(cost.graph().slot_count()) {
    for (std::size_t slot = 0; slot < order_.size(); ++slot) order_[slot] = SlotId(slot);
    total_ = cost.of(order_);
  }

  // Tries the order both ways round.
  void offer(std::vector<SlotId> order) {
    assert(order.size() == order_.size());
    for (int turn = 0; turn < 2; ++turn) {
      if (const LogSize total = cost_.of(order); total < total_) {
        total_ = total;
        order_ = order;
      }
      std::reverse(order.begin(), order.end());
    }
  }

  // Whether it has so few states per slot that looking further would cost more than it can save.
  bool is_cheap() const {
    LogSize enough = 6 * kDoubling;
    for (std::size_t slots = order_.size(); slots > 0; slots /= 2) enough += kDoubling;
    return total_ <= enough;
  }

  std::vector<SlotId> take() { return std::move(order_); }

 private:
  const OrderCost& cost_;
  std::vector<SlotId> order_;
  LogSize total_ = 0;
};

// The slots that open the least, such as a board's corners.
std::vector<SlotId> lightest_slots(const OrderCost& cost, std::size_t wanted) {
  std::vector<std::pair<LogSize, std::uint32_t>> loads(cost.graph().slot_count());
  for (std::uint32_t slot = 0; slot < loads.size(); ++slot) {
    loads[slot].second = slot;
    for (const std::uint32_t scope : cost.graph().scopes_of(slot)) {
      const OrderCost::Rule& rule = cost.rule(scope);
      if (rule.size > 1) loads[slot].first += rule.weight + rule.size;
    }
  }
  std::vector<SlotId> lightest(std::min(wanted, loads.size()));
  std::partial_sort(loads.begin(), loads.begin() + std::ssize(lightest), loads.end());
  for (std::size_t i = 0; i < lightest.size(); ++i) lightest[i] = SlotId(loads[i].second);
  return lightest;
}

}  // namespace

std::vector<SlotId> closing_order(std::size_t slot_count, const std::vector<Scope>& scopes,
                                  const std::vector<double>& weights, const OrderHints& hints) {
  constexpr std::size_t kGreedyEffort = 400, kMostStarts = 4;
  constexpr std::size_t kBeamEffort = 40'000, kWidestBeam = 24;

  const RuleGraph graph(slot_count, scopes);
  const OrderCost cost(graph, weights, hints);
  BestOrder best(cost);
  for (const std::vector<SlotId>& candidate : hints.candidates) best.offer(candidate);
  if (best.is_cheap()) return best.take();

  const std::size_t size = slot_count + graph.edge_count();
  const std::size_t starts = std::clamp<std::size_t>(kGreedyEffort / size, 1, kMostStarts);
  for (const SlotId start : lightest_slots(cost, starts)) {
    // The last slot reached lies at one end of the puzzle, wherever the first did.
    std::vector<SlotId> order = greedy_order(cost, start, TieBreak::Oldest);
    const SlotId far_end = order.back();
    best.offer(std::move(order));
    if (best.is_cheap()) return best.take();
    best.offer(greedy_order(cost, far_end, TieBreak::Oldest));
    best.offer(greedy_order(cost, start, TieBreak::Newest));
    best.offer(greedy_order(cost, start, TieBreak::NewestOtherWay));
  }
  const std::size_t width = std::min(kBeamEffort / (slot_count * size), kWidestBeam);
  if (slot_count <= kMostBeamSlots && width > 0) {
    for (std::vector<SlotId>& order : beam_orders(cost, width)) best.offer(std::move(order));
  }
  return best.take();
}

}  // namespace pzl
