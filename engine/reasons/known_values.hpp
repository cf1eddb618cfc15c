// What a partly filled position already says about every expression.
#pragma once

#include <string>
#include <vector>

#include "base/stop.hpp"
#include "engine/model/model.hpp"

namespace pzl {

// It puts the decided slots into a copy of the graph and lets the graph fold what it can, so it
// costs about as much as the graph is big.
class KnownValues {
 public:
  // `position` may hold kOpen.
  KnownValues(const Model& model, const Assignment& position, const Stop& stop);

  // However the open slots are filled, the node lies in [low, high].
  const Integer& low(NodeId node) const { return narrowed_.low(images_[node]); }
  const Integer& high(NodeId node) const { return narrowed_.high(images_[node]); }
  bool is_known(NodeId node) const { return low(node) == high(node); }
  bool is_false(NodeId node) const { return high(node) == 0; }

  // Of these nodes, each set of two or more that are known to be equal, by value.
  std::vector<std::vector<NodeId>> repeats(std::span<const NodeId> nodes) const;

 private:
  NodeId narrow(const Model& model, NodeId node, const Assignment& position);

  Graph narrowed_;
  std::vector<NodeId> images_;  // Per node of the model's graph.
};

// The slots that these nodes read, ascending. It costs only as much as their expressions are big.
std::vector<SlotId> slots_read(const Model& model, std::span<const NodeId> roots);

// How a `loop`, a `connected` or `acyclic` of links, or a cut is broken, however the open slots are
// filled: "these links close a loop: A - B - C - A". Empty if it may hold, and for any other node.
std::string edge_fault(const Model& model, const KnownValues& known, NodeId node);

// "number([B, C, D]) is 398, which leaves remainder 6 when divided by 7". The rule is known to be
// false. The text is raw.
std::string breach_text(const Model& model, const KnownValues& known, RuleId rule);

}  // namespace pzl
