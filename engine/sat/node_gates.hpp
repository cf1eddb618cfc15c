// The expressions of a model as gates.
#pragma once

#include <map>
#include <optional>

#include "engine/normal/tabulator.hpp"
#include "engine/sat/slot_variables.hpp"

namespace pzl {

// An expression that reads one slot is a literal per value, on which solvers reason best. Any other
// is a binary number.
class NodeGates final : private Tabulator {
 public:
  // Per value, whether the expression has it.
  using Cases = std::map<Integer, Literal>;

  NodeGates(const Model& model, Circuit& circuit, const SlotVariables& slots);

  // Makes the gates of these nodes and of all that they read. The calls below need it.
  void build(std::span<const NodeId> roots);

  const Bits& bits(NodeId node);
  Literal is_true(NodeId node);
  Literals truths(std::span<const NodeId> nodes);
  Literal equals(NodeId node, const Integer& value);
  Bits weighted_sum(std::span<const NodeId> terms, std::span<const Integer> weights);
  // Per value, the terms that may have it. Nothing if a term reads several slots.
  std::optional<std::map<Integer, Literals>> holders(std::span<const NodeId> terms);
  Literal distinct(std::span<const NodeId> terms);

  bool has_cases(NodeId node) const { return sole_slot(node) != kManySlots; }
  const Cases& cases(NodeId node);

 private:
  std::vector<SlotValue> values(SlotId slot) const override;
  // The circuit keeps its own account.
  void spend(std::uint64_t /*work*/) override {}

  Bits bits_of_cases(const Cases& known, const Integer& weight);
  Bits gate(NodeId node);
  Literal equal(NodeId a, NodeId b);
  Literal is_tour(std::span<const NodeId> next);
  Literal is_a_row(std::span<const NodeId> x, std::span<const Integer> rows);
  template <class Join>
  Bits fold(std::span<const NodeId> nodes, Join join);

  const Graph& graph_;
  Circuit& circuit_;
  Arithmetic arithmetic_;
  const SlotVariables& slots_;
  std::vector<Bits> bits_;  // Empty until made.
  std::map<std::uint32_t, Cases> cases_;
};

void require_constraint(Circuit& circuit, NodeGates& gates, const Graph& graph,
                        const Constraint& constraint);

}  // namespace pzl
