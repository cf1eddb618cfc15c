// What each slot may still hold, given the part and the rules that read only that slot.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "engine/count/slots/meter.hpp"
#include "engine/normal/formula.hpp"
#include "engine/normal/rule_graph.hpp"

namespace pzl::layered {

// A slot's options are numbered from 0. One with a single option is fixed and counts as a constant;
// the others are free.
class Options {
 public:
  Options(const Problem& problem, const Part& part, Meter& meter);

  const Model& model() const { return model_; }
  Meter& meter() const { return meter_; }

  // Some slot has no option. Nothing else may then be asked.
  bool impossible() const { return impossible_; }
  std::size_t count(SlotId slot) const { return counts_[slot]; }
  SlotValue value(SlotId slot, std::size_t option) const {
    return lists_[slot].empty() ? static_cast<SlotValue>(option) : lists_[slot][option];
  }
  // Whether the options say all that this constraint does.
  bool absorbed(std::size_t constraint) const { return absorbed_[constraint]; }

  // The one free slot that a node reads, kNoSlot or kManySlots.
  SlotId sole_slot(NodeId node) const { return sole_[node]; }
  bool each_has_sole_slot(std::span<const NodeId> nodes) const;
  // The free slots that these nodes read, ascending.
  Scope scope_of(std::span<const NodeId> nodes);
  // The logarithm of the number of ways to fill these slots.
  double log_tuples(const Scope& scope) const;

  // Scratch space for evaluating, in which the fixed slots are set.
  Assignment& assignment() { return assignment_; }
  // The node's value for each option of its sole slot, or its one value if it reads none.
  std::vector<Integer> values_of(NodeId node);

 private:
  template <class Keep>
  void filter(SlotId slot, Work cost, Keep keep);
  void apply(const Choice& choice);
  bool absorb(const Constraint& constraint);
  void find_sole_slots();

  const Model& model_;
  Meter& meter_;
  std::vector<std::uint32_t> counts_;
  std::vector<std::vector<SlotValue>> lists_;  // Empty for a whole domain.
  std::vector<SlotId> sole_;
  std::vector<bool> absorbed_;
  Assignment assignment_;
  std::vector<std::uint64_t> visits_;  // Per node, the last call of `scope_of` that came by.
  std::uint64_t visit_ = 0;
  bool impossible_ = false;
};

// Where a slot stands in an ascending scope.
inline std::uint32_t position_in(const Scope& scope, SlotId slot) {
  return static_cast<std::uint32_t>(std::lower_bound(scope.begin(), scope.end(), slot) -
                                    scope.begin());
}

}  // namespace pzl::layered
