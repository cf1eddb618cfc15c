#include <bit>
#include <queue>

#include "base/ambient_stop.hpp"
#include "base/lists.hpp"
#include "engine/normal/order/order_cost.hpp"

namespace pzl {
namespace {

class GreedyOrder {
 public:
  GreedyOrder(const OrderCost& cost, TieBreak tie_break)
      : cost_(cost),
        graph_(cost.graph()),
        tick_(tie_break == TieBreak::Oldest ? -1 : 1),
        other_way_(tie_break == TieBreak::NewestOtherWay),
        slots_(graph_.slot_count()),
        filled_(graph_.scope_count()),
        pulls_(graph_.scope_count()) {
    for (std::size_t scope = 0; scope < pulls_.size(); ++scope) {
      pulls_[scope] = pull(scope);
      for (const std::uint32_t slot : graph_.slots_of(scope)) slots_[slot].gain += pulls_[scope];
    }
    order_.reserve(slots_.size());
  }

  std::vector<SlotId> run(SlotId start) {
    spread_from(start);
    for (const SlotId slot : untouched_by_gain()) {
      if (!slots_[slot].placed) spread_from(slot);
    }
    return std::move(order_);
  }

 private:
  struct Slot {
    LogSize gain = 0;
    std::int64_t reached = 0;  // 0 until a rule on it is open.
    bool placed = false;
  };
  struct Offer {
    LogSize gain;
    std::int64_t reached;
    std::uint32_t slot;

    bool operator<(const Offer& other) const {
      return gain != other.gain ? gain < other.gain : reached < other.reached;
    }
  };

  // What a rule adds to the gain of each of its slots: a penalty until it is open, and then a share
  // of the reward for closing it.
  LogSize pull(std::size_t scope) const {
    const OrderCost::Rule& rule = cost_.rule(scope);
    if (rule.size < 2) return rule.pruning;
    if (filled_[scope] == 0) return -rule.weight;
    return rule.weight / (rule.size - filled_[scope]);
  }

  // Fills the start's component.
  void spread_from(SlotId start) {
    place(start);
    while (!offers_.empty()) {
      const Offer best = offers_.top();
      offers_.pop();
      if (!slots_[best.slot].placed && slots_[best.slot].gain == best.gain) place(best.slot);
    }
  }

  void place(std::uint32_t slot) {
    AmbientStop::poll(order_.size());
    slots_[slot].placed = true;
    order_.emplace_back(slot);
    const std::span<const std::uint32_t> scopes = graph_.scopes_of(slot);
    for (std::size_t at = 0; at < scopes.size(); ++at) {
      const std::uint32_t scope = scopes[other_way_ ? scopes.size() - 1 - at : at];
      const std::uint32_t size = cost_.rule(scope).size;
      const std::uint32_t left = size - ++filled_[scope];
      // A rule on every slot favours none. A long one is looked at seldom, to stay near-linear.
      if (left == 0 || size == slots_.size()) continue;
      if (filled_[scope] == 1 || std::has_single_bit(left)) update(scope);
    }
  }

  void update(std::uint32_t scope) {
    const LogSize change = pull(scope) - pulls_[scope];
    pulls_[scope] += change;
    for (const std::uint32_t index : graph_.slots_of(scope)) {
      Slot& slot = slots_[index];
      if (slot.placed) continue;
      slot.gain += change;
      if (slot.reached == 0) slot.reached = clock_ += tick_;
      offers_.push({slot.gain, slot.reached, index});
    }
  }

  std::vector<SlotId> untouched_by_gain() const {
    auto rest = indices_where<SlotId>(slots_.size(), [&](SlotId at) { return !slots_[at].placed; });
    std::stable_sort(rest.begin(), rest.end(),
                     [&](SlotId a, SlotId b) { return slots_[a].gain > slots_[b].gain; });
    return rest;
  }

  const OrderCost& cost_;
  const RuleGraph& graph_;
  std::int64_t tick_, clock_ = 0;
  bool other_way_;
  std::vector<Slot> slots_;
  std::vector<std::uint32_t> filled_;
  std::vector<LogSize> pulls_;
  std::priority_queue<Offer> offers_;  // Holds stale offers too.
  std::vector<SlotId> order_;
};

}  // namespace

std::vector<SlotId> greedy_order(const OrderCost& cost, SlotId start, TieBreak tie_break) {
  return GreedyOrder(cost, tie_break).run(start);
}

}  // namespace pzl
