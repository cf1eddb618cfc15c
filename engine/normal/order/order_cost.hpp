// How many states a search or layered count must tell apart along an order of the slots, roughly.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "engine/normal/rule_graph.hpp"

namespace pzl {

// A logarithm to base 2 in fixed point. Integers make the order the same on every machine.
using LogSize = std::int64_t;
inline constexpr LogSize kDoubling = 1 << 16;

// The logarithm of the sum of two sizes, to within a tenth.
constexpr LogSize log_add(LogSize a, LogSize b) {
  const LogSize gap = std::max(a, b) - std::min(a, b);
  const LogSize halvings = std::min<LogSize>(gap / kDoubling, 32);
  return std::max(a, b) + ((kDoubling - gap % kDoubling / 2) >> halvings);
}

// The estimate after some first slots of an order.
struct OrderEstimate {
  LogSize open = 0;    // The combinations of the open rules' states.
  LogSize states = 0;  // Those that can be reached.
  LogSize total = 0;   // The states made at all depths so far, before any were merged.

  // Takes in one more slot, which multiplies the paths by `growth` and the combinations by
  // `opened`.
  void step(LogSize growth, LogSize opened) {
    open += opened;
    states = std::max<LogSize>(0, states + growth);
    total = log_add(total, states);
    states = std::min(states, open);
  }
};

class OrderCost {
 public:
  // What one more slot does to a rule's states, and to the paths.
  struct Change {
    LogSize opened = 0, pruned = 0;
  };
  struct Rule {
    LogSize weight = 0, pruning = 0;
    LogSize per_slot = 0;  // The mean of its slots' choices.
    std::uint32_t size = 0;

    // Its states with this many slots filled.
    LogSize states(std::uint32_t filled) const {
      return std::min(weight, std::min(filled, size - filled) * per_slot);
    }
    Change change(std::uint32_t filled) const {
      if (filled >= size) return {};
      return {states(filled + 1) - states(filled), filled + 1 == size ? pruning : 0};
    }
  };

  OrderCost(const RuleGraph& graph, const std::vector<double>& weights, const OrderHints& hints);

  const RuleGraph& graph() const { return graph_; }
  bool both_ends() const { return both_ends_; }
  LogSize choices(std::size_t slot) const { return choices_[slot]; }
  const Rule& rule(std::size_t scope) const { return rules_[scope]; }

  // Moves an estimate past one slot. `change_of(scope)` is what it does to one of its rules.
  template <class ChangeOf>
  void step(OrderEstimate& estimate, std::size_t slot, ChangeOf change_of) const {
    LogSize growth = choices_[slot];
    LogSize opened = 0;
    for (const std::uint32_t scope : graph_.scopes_of(slot)) {
      const Change change = change_of(scope);
      opened += change.opened;
      growth -= change.pruned;
    }
    estimate.step(growth, opened);
  }

  LogSize of(const std::vector<SlotId>& order) const;

 private:
  void limit_pruning();
  // Per number of slots filled, the total so far.
  std::vector<LogSize> totals(const std::vector<SlotId>& order) const;

  const RuleGraph& graph_;
  bool both_ends_;
  std::vector<LogSize> choices_;
  std::vector<Rule> rules_;
};

// Among slots that are equally good, the one that a filled slot reached first, or last. The
// last kind reads each slot's rules backwards, and so sets off along a board's other side.
enum class TieBreak { Oldest, Newest, NewestOtherWay };

// From `start`, always takes the slot that opens the least and comes nearest to closing the most.
std::vector<SlotId> greedy_order(const OrderCost& cost, SlotId start, TieBreak tie_break);

// Keeps the `width` best sets of first slots at each depth. For 1 to kMostBeamSlots slots.
inline constexpr std::size_t kMostBeamSlots = 64;
std::vector<std::vector<SlotId>> beam_orders(const OrderCost& cost, std::size_t width);

}  // namespace pzl
