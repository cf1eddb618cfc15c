#include "engine/cover/network_forecast.hpp"

#include <algorithm>
#include <optional>

namespace pzl {

NetworkForecast::NetworkForecast(const Edges& edges)
    : states_(edges.size()), vertex_count_(edges.vertex_count()) {
  for (std::size_t edge = 0; edge < edges.size(); ++edge) ends_.push_back(edges.ends(edge));
}

void NetworkForecast::read(std::span<const Bounds> truths) {
  std::ranges::transform(truths, states_.begin(), [](const Bounds& truth) {
    return truth.low.sign() != 0    ? State::There
           : truth.high.sign() != 0 ? State::Open
                                    : State::Absent;
  });
  any_open_ = std::ranges::count(states_, State::Open) > 0;
  join(sure_, State::There);
  join(possible_, State::Open);
}

void NetworkForecast::join(Joined& joined, State least) {
  joined.sets.reset(vertex_count_);
  joined.has_loop = false;
  for (std::size_t edge = 0; edge < ends_.size(); ++edge) {
    if (states_[edge] >= least)
      joined.has_loop |= !joined.sets.join(ends_[edge][0], ends_[edge][1]);
  }
  joined.sizes.assign(vertex_count_, 0);
  for (std::size_t vertex = 0; vertex < vertex_count_; ++vertex)
    ++joined.sizes[joined.sets.leader(vertex)];
}

// The cells are an Op::Reach's: its start, and any that it counts.
std::size_t NetworkForecast::Joined::reach(const Graph& graph, std::span<const NodeId> cells) {
  const auto vertex = [&](NodeId cell) {
    return static_cast<std::size_t>(graph.low(cell).small());
  };
  const std::size_t start = vertex(cells[0]);
  if (cells.size() == 1) return start < sizes.size() ? sizes[sets.leader(start)] : 1;
  return std::ranges::count_if(cells.subspan(1),
                               [&](NodeId cell) { return together(start, vertex(cell)); });
}

bool NetworkForecast::may_be_linked() {
  std::optional<std::uint32_t> first;
  for (std::size_t edge = 0; edge < ends_.size(); ++edge) {
    if (states_[edge] != State::There) continue;
    if (first && !possible_.together(*first, ends_[edge][0])) return false;
    first = ends_[edge][0];
  }
  return true;
}

bool NetworkForecast::may_be_closed() {
  for (std::size_t edge = 0; edge < ends_.size(); ++edge) {
    if (states_[edge] == State::Absent && sure_.together(ends_[edge][0], ends_[edge][1]))
      return false;
  }
  return true;
}

Bounds NetworkForecast::range_of(const Graph& graph, NodeId node) {
  const Op op = graph.op(node);
  if (op == Op::Acyclic) return {!possible_.has_loop, !sure_.has_loop};
  if (op == Op::Reach) {
    const std::span<const NodeId> cells = graph.operands(node).subspan(ends_.size());
    return {sure_.reach(graph, cells), possible_.reach(graph, cells)};
  }
  const bool may_hold = op == Op::Linked ? may_be_linked() : may_be_closed();
  return {may_hold && !any_open_, may_hold};
}

}  // namespace pzl
