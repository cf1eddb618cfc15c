// Quick looks at the rules about what is joined to what.
#pragma once

#include <cstring>

#include "engine/model/edges.hpp"

namespace pzl {

inline bool has_network_rule(const Graph& graph) {
  for (NodeId node(0); node < graph.size(); ++node.index) {
    if (reads_edges(graph.op(node)) || graph.op(node) == Op::Connected) return true;
  }
  return false;
}

// For nodes that read edges. A model may have thousands with the same.
inline bool have_same_edges(const Graph& graph, NodeId a, NodeId b) {
  const std::span<const Integer> ends = graph.data(a), others = graph.data(b);
  if (ends.size() != others.size()) return false;
  const std::span<const NodeId> truths = Edges(graph, a).truths();
  return truths.empty() ||
         ((ends.data() == others.data() || std::ranges::equal(ends, others)) &&
          std::memcmp(truths.data(), graph.operands(b).data(), truths.size_bytes()) == 0);
}

}  // namespace pzl
