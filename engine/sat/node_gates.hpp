// The expressions and constraints of a model as gates.
#pragma once

#include "engine/normal/linear.hpp"
#include "engine/normal/tabulator.hpp"
#include "engine/sat/cuts.hpp"
#include "engine/sat/forest.hpp"
#include "engine/sat/slot_variables.hpp"
#include "engine/sat/usage.hpp"

namespace pzl::sat {

// An expression that reads one listed slot is tabulated. Any other is made from its operands.
class NodeGates final : private Tabulator {
 public:
  // Without `cuts` every gate is exact, and the slots fix all variables.
  NodeGates(const Model& model, const std::vector<Use>& uses, Sums& sums, SlotVariables& slots,
            Cuts* cuts);

  // It need hold only where the guard does.
  void require(const Constraint& constraint, Literal guard);
  // A literal that implies it.
  Literal cost_at_most(const Integer& most);

 private:
  std::vector<SlotValue> values(SlotId slot) const override;
  void spend(std::uint64_t work) override;

  // node_gates.cpp.
  bool is_tabulated(NodeId node) const;
  bool is_spread(NodeId node) const;
  // Makes the gates of these nodes and of all that they read. The calls below need it.
  void build(std::span<const NodeId> roots);
  Number& number(NodeId node);
  std::vector<Number*> numbers(std::span<const NodeId> nodes);
  Number& tabulated(const Share& share);
  // With a modulus other than 0, the result need only be right modulo that.
  void spread(NodeId sum, const Integer& weight, const Integer& modulus,
              std::vector<WeightedNode>& terms, Integer& offset);
  Sum sum_of(std::vector<WeightedNode> pending, const Integer& modulus = 0);
  Number& residue(NodeId node, const Integer& modulus);

  // number_gates.cpp.
  Number& number_gate(NodeId node);
  // Nothing if a table of the operation would be too large.
  Number* combined(Op op, Number& a, Number& b);
  Number& folded(NodeId node);
  Number& from_bits(NodeId node, Bits bits);
  Number& magnitude(NodeId node);
  Number& select(NodeId node, Literals conditions, std::vector<Number*> options);
  Number& element(NodeId node);
  Number& first_match(NodeId node);

  // truth_gates.cpp.
  Needs needs(NodeId node) const { return cuts_ ? uses_[node].needs : kExact; }
  bool is_plain_test(NodeId node) const;
  Literal is_true(NodeId node);
  Literals truths(std::span<const NodeId> nodes);
  Literal truth_gate(NodeId node);
  // For a comparison, a Distinct or a Table.
  void post(NodeId node, Guards guards);
  Literal divides(NodeId divisor, NodeId dividend);
  // It is false unless `is_balanced`, which must imply what Network asks of its arcs.
  Literal connected(Network network, Needs needs, Literal is_balanced);
  Literal is_one_group(NodeId node);
  Literal is_tour(NodeId node);
  void require_truth(NodeId root, bool wanted, Literal guard);

  // edge_gates.cpp.
  // What the nodes with the same edges have in common.
  struct SharedEdges {
    NodeId node;
    Network network;
    Reaches* reaches = nullptr;    // With cuts.
    std::optional<Forest> forest;  // Without.
  };
  Network network_of(NodeId node);
  SharedEdges& shared_edges(NodeId node);
  Literal is_linked(NodeId node);
  Literal is_acyclic(NodeId node);
  Literal is_closed(NodeId node);
  Number& reach(NodeId node);

  const Graph& graph_;
  const std::vector<Use>& uses_;
  Sums& sums_;
  Numbers& numbers_;
  Circuit& circuit_;
  Arithmetic math_;
  SlotVariables& slots_;
  Cuts* cuts_;
  // Per node; null or 0 until made.
  std::vector<Number*> of_node_;
  Literals truths_;
  std::vector<bool> is_built_, was_required_;
  std::deque<SharedEdges> shared_edges_;
  NodeId last_reach_;  // That `build` has met.
  bool has_tried_cost_ = false;
  Number* cost_ = nullptr;  // If it can be listed.
};

}  // namespace pzl::sat
