// Tabulates the terms of constraints over the values that a method has left to each slot.
#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "engine/normal/formula.hpp"

namespace pzl {

// The live values of a slot, grouped so that one rule cannot tell those of a class apart. To
// `owner(a) == "F"`, thousands of placements are two classes.
struct Classes {
  SlotId slot;
  std::vector<std::vector<SlotValue>> members;  // No class is empty.
};

// A weighted sum of terms that read one slot, at each of the slot's live values.
struct Share {
  SlotId slot;
  std::vector<SlotValue> values;
  std::vector<Integer> amounts;
};

class Tabulator {
 public:
  // The model must outlive it.
  explicit Tabulator(const Model& model);
  virtual ~Tabulator() = default;

  // The live values of a slot, ascending.
  virtual std::vector<SlotValue> values(SlotId slot) const = 0;
  // Hears of each piece of work before it is done, and may throw to prevent it.
  virtual void spend(std::uint64_t work) = 0;

  const Model& model() const { return model_; }
  const std::vector<SlotId>& sole_slots() const { return sole_; }
  SlotId sole_slot(NodeId node) const { return sole_[node]; }
  bool any_reads_many_slots(std::span<const NodeId> nodes) const;
  // Scratch for Formula. The entry of a slot that is not fixed is whatever was last put there.
  Assignment& assignment() { return assignment_; }

  // The term reads one slot, or else none, and then its share has just one amount.
  Share share(NodeId term);
  // One share per slot, ascending and kNoSlot last, from the terms that do not read many slots.
  std::vector<Share> shares(std::span<const NodeId> terms, std::span<const Integer> weights);
  // One per slot that the expressions read, ascending. The list may end early once they have more
  // combinations than the caller can use.
  std::vector<Classes> classes(std::span<const NodeId> roots, double most_combinations = HUGE_VAL);
  std::vector<SlotId> scope(std::span<const NodeId> roots);

 protected:
  // From now on, the slots that are not kOpen here count as constants.
  void fix(Assignment fixed);

  const Model& model_;

 private:
  std::vector<NodeId> largest_one_slot_terms(std::span<const NodeId> roots);

  std::vector<SlotId> sole_;
  Assignment assignment_;
  std::vector<bool> seen_;  // Per node; all false between calls.
};

// The classes of values with equal amounts, by ascending amount, and those amounts.
std::pair<Classes, std::vector<Integer>> by_amount(const Share& share);

}  // namespace pzl
