// Evaluates one expression or constraint many times: for tabulating small rules, and for checking
// those that have no better treatment.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/normal/problem.hpp"

namespace pzl {

// Building one costs the size of the expression. It works in machine words if the bounds allow.
// A copy is cheap, and each thread needs its own.
class Formula {
 public:
  Formula(const Model& model, NodeId root);
  // Its value is 1 where the constraint holds, or else 0.
  Formula(const Model& model, const Constraint& constraint);

  // The slots that it reads, ascending.
  std::span<const SlotId> slots() const;
  // The number of operands that one evaluation handles.
  std::size_t cost() const;

  // Formulas with the same shape, if it is not empty, are the same function of their slots in
  // order.
  std::vector<std::int64_t> shape() const;

  // `assignment` is indexed by slot. Only the entries for `slots()` are read.
  Integer value(std::span<const SlotValue> assignment);
  bool holds(std::span<const SlotValue> assignment) { return value(assignment).sign() != 0; }

  struct Program;

 private:
  std::shared_ptr<const Program> program_;
  std::vector<std::int64_t> words_;
  std::vector<Integer> integers_;
};

// Per node: the one slot that it depends on, kNoSlot for a constant, or kManySlots.
inline constexpr SlotId kNoSlot{};
inline constexpr SlotId kManySlots{SlotId::kNone - 1};
// A slot counts as a constant if `fixed` has a value other than kOpen for it.
std::vector<SlotId> sole_slots(const Model& model, const Assignment& fixed = {});
// The same for some nodes together, given that of each.
SlotId sole_slot_of(std::span<const NodeId> nodes, const std::vector<SlotId>& sole);

}  // namespace pzl
