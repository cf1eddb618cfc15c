// The layout that Op::Linked, Op::Acyclic, Op::Closed and Op::Reach share.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "engine/model/graph.hpp"

namespace pzl {

constexpr bool reads_edges(Op op) {
  return op == Op::Linked || op == Op::Acyclic || op == Op::Closed || op == Op::Reach;
}

// A view of such a node. Adding a node to the graph invalidates it.
class Edges {
 public:
  Edges(const Graph& graph, NodeId node)
      : graph_(graph), operands_(graph.operands(node)), ends_(graph.data(node)) {}

  std::size_t size() const { return ends_.size() / 2; }
  // Per edge, whether it is there.
  std::span<const NodeId> truths() const { return operands_.first(size()); }
  std::array<std::uint32_t, 2> ends(std::size_t edge) const {
    return {vertex(ends_[2 * edge]), vertex(ends_[2 * edge + 1])};
  }
  // One more than the highest vertex that the node names.
  std::size_t vertex_count() const {
    std::size_t count = 0;
    for (const Integer& end : ends_) count = std::max<std::size_t>(count, vertex(end) + 1);
    for (const NodeId named : operands_.subspan(size()))
      count = std::max<std::size_t>(count, vertex(graph_.low(named)) + 1);
    return count;
  }

  // Of an Op::Reach.
  std::uint32_t start() const { return vertex(graph_.low(operands_[size()])); }
  // Ascending. If it is empty, every vertex counts.
  std::vector<std::uint32_t> counted() const {
    std::vector<std::uint32_t> vertices;
    for (const NodeId named : operands_.subspan(size() + 1))
      vertices.push_back(vertex(graph_.low(named)));
    return vertices;
  }

 private:
  static std::uint32_t vertex(const Integer& number) {
    return static_cast<std::uint32_t>(number.small());
  }

  const Graph& graph_;
  std::span<const NodeId> operands_;
  std::span<const Integer> ends_;
};

}  // namespace pzl
