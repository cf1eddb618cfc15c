#include "engine/backtrack/rules/edge_graph.hpp"

#include <numeric>

#include "base/lists.hpp"

namespace pzl::backtrack {

EdgeGraph::EdgeGraph(const Edges& edges, std::span<const Literal> there,
                     std::vector<std::uint32_t> cells)
    : cells_(std::move(cells)), arcs_(2 * edges.size()) {
  for (std::size_t edge = 0; edge < edges.size(); ++edge) {
    for (const std::uint32_t cell : edges.ends(edge)) cells_.push_back(cell);
  }
  sort_unique(cells_);
  starts_.resize(cells_.size() + 2);
  for (std::size_t edge = 0; edge < edges.size(); ++edge) {
    edges_.push_back({vertex_of(edges.ends(edge)[0]), vertex_of(edges.ends(edge)[1]), there[edge]});
    ++starts_[edges_.back().a + 2];
    ++starts_[edges_.back().b + 2];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (const Edge& edge : edges_) {
    arcs_[starts_[edge.a + 1]++] = {edge.b, edge.there};
    arcs_[starts_[edge.b + 1]++] = {edge.a, edge.there};
  }
}

Vertex EdgeGraph::vertex_of(std::uint32_t cell) const {
  return static_cast<Vertex>(std::ranges::lower_bound(cells_, cell) - cells_.begin());
}

void EdgeGraph::watch(Builder& builder) const {
  for (const Edge& edge : edges_) builder.watch(edge.there.var);
}

bool EdgeGraph::find_leaders(Store& store, Vertex* leaders) const {
  std::iota(leaders, leaders + size(), 0);
  bool any_open = false;
  for (const Edge& edge : edges_) {
    if (store.is_true(edge.there)) {
      unite(leaders, edge.a, edge.b);
    } else {
      any_open |= !store.is_false(edge.there);
    }
  }
  flatten(leaders, size());
  store.spend(2 * Work{size()} + 3 * edges_.size());
  return any_open;
}

}  // namespace pzl::backtrack
