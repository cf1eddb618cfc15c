// Which slots each rule ties together: the source of variable orders and components.
#pragma once

#include <memory>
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
  ~RuleGraph();

  std::size_t slot_count() const { return slot_count_; }
  std::size_t scope_count() const { return scope_count_; }
  std::size_t edge_count() const;
  // Both are free of repeats.
  std::span<const std::uint32_t> slots_of(std::size_t scope) const;
  std::span<const std::uint32_t> scopes_of(std::size_t slot) const;

  // Per slot, its connected component. They are numbered from 0, by first slot.
  std::vector<std::uint32_t> components() const;

 private:
  struct Storage;
  std::size_t slot_count_, scope_count_;
  std::unique_ptr<Storage> storage_;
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
