#include "engine/normal/networks.hpp"

#include <algorithm>

namespace pzl {

bool same_network(const Graph& graph, NodeId a, NodeId b) {
  const std::span<const Integer> ends = graph.data(a), others = graph.data(b);
  return std::ranges::equal(Edges(graph, a).truths(), Edges(graph, b).truths()) &&
         (ends.data() == others.data() || std::ranges::equal(ends, others));
}

std::vector<bool> read_large_networks(const Problem& problem) {
  constexpr std::size_t kMostTabulatedEdges = 12;
  const Graph& graph = problem.model.graph;
  std::vector<bool> nodes(graph.size()), constraints;
  const auto any_reads = [&](std::span<const NodeId> some) {
    return std::ranges::any_of(some, [&](NodeId node) -> bool { return nodes[node]; });
  };
  for (NodeId node(0); node < graph.size(); ++node.index) {
    nodes[node] =
        (reads_edges(graph.op(node)) && Edges(graph, node).size() > kMostTabulatedEdges) ||
        any_reads(graph.operands(node));
  }
  constraints.reserve(problem.constraints.size());
  for (const Constraint& rule : problem.constraints) constraints.push_back(any_reads(rule.terms));
  return constraints;
}

}  // namespace pzl
