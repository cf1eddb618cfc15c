// The rules that read a graph's edges. Their trackers hold a little about each vertex on the
// frontier: those with some edges filled and some to come.
//
//   crossings         when each edge is passed, and where its ends are held
//   network           Op::Linked and Op::Acyclic, with the rules on degrees
//   partition         Op::Closed, and the rules on an Op::Reach
#pragma once

#include "engine/count/slots/rules/rules.hpp"

namespace pzl::layered {

// Each takes the constraints, by index, that are still to be tracked, and returns those that its
// rules do not stand for.
using ConstraintList = std::vector<std::uint32_t>;
ConstraintList add_partitions(const Problem& problem, const ConstraintList& left, Options& options,
                              RuleSet& set);
ConstraintList add_networks(const Problem& problem, const ConstraintList& left, Options& options,
                            RuleSet& set);

inline bool have_same_edges(const Graph& graph, NodeId a, NodeId b) {
  const std::span<const Integer> ends = graph.data(a), others = graph.data(b);
  const std::size_t edges = ends.size() / 2;
  return ends.size() == others.size() &&
         std::ranges::equal(graph.operands(a).first(edges), graph.operands(b).first(edges)) &&
         (ends.data() == others.data() || std::ranges::equal(ends, others));
}

}  // namespace pzl::layered
