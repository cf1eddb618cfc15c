// Which slots each rule ties together: the source of variable orders and components.
#pragma once

#include <span>
#include <vector>

#include "engine/normal/problem.hpp"

namespace pzl {

// The slots that one rule reads.
using Scope = std::vector<SlotId>;

// A vertex for each slot and each scope, with an edge where the scope holds the slot.
class RuleGraph {
 public:
  RuleGraph(std::size_t slot_count, const std::vector<Scope>& scopes);

  std::size_t slot_count() const { return first_scope_.size() - 1; }
  std::size_t scope_count() const { return first_slot_.size() - 1; }
  std::size_t edge_count() const { return slots_.size(); }
  // Both are free of repeats.
  std::span<const std::uint32_t> slots_of(std::size_t scope) const {
    return {slots_.data() + first_slot_[scope], slots_.data() + first_slot_[scope + 1]};
  }
  std::span<const std::uint32_t> scopes_of(std::size_t slot) const {
    return {scopes_.data() + first_scope_[slot], scopes_.data() + first_scope_[slot + 1]};
  }

 private:
  std::vector<std::uint32_t> slots_, scopes_;  // Row after row.
  std::vector<std::size_t> first_slot_{0}, first_scope_;
};

// Groups of slots, ascending, such that no scope has slots in two groups. Every slot is in one.
std::vector<std::vector<SlotId>> independent_groups(std::size_t slot_count,
                                                    const std::vector<Scope>& scopes);

// What else is known that bears on an order. Each list may be empty; logarithms are to base 2.
struct OrderHints {
  std::vector<double> choices;  // Per slot, the logarithm of how many values it has.
  std::vector<double> pruning;  // Per scope, that of how many assignments there are per good one.
  std::vector<std::vector<SlotId>> candidates;  // Orders worth trying, such as column by column.
  bool both_ends = false;  // The slots are filled from both ends, to meet wherever is cheapest.
};

// An order of all the slots that keeps few rules open at once. `weights` has, per scope, the
// logarithm of how many states the rule can be in while it is open.
std::vector<SlotId> closing_order(std::size_t slot_count, const std::vector<Scope>& scopes,
                                  const std::vector<double>& weights, const OrderHints& hints = {});

}  // namespace pzl
