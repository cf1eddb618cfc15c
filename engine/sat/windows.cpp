// A region could be as large as the board, but its readers seldom tell more than a few sizes apart.
#include <algorithm>

#include "engine/model/bounds.hpp"
#include "engine/model/network_rules.hpp"
#include "engine/sat/usage.hpp"

namespace pzl::sat {
namespace {

Bounds range_of_terms(const Graph& graph, std::span<const NodeId> terms,
                      std::span<const Integer> weights) {
  Bounds range;
  for (std::size_t at = 0; at < terms.size(); ++at) {
    (weights[at] > 0 ? range.low : range.high) += weights[at] * graph.low(terms[at]);
    (weights[at] > 0 ? range.high : range.low) += weights[at] * graph.high(terms[at]);
  }
  return range;
}

// Per node, a cap: its readers do the same if any larger value is taken for that one.
class Caps {
 public:
  Caps(const Graph& graph, std::vector<Use>& uses) : graph_(graph), uses_(uses) {
    caps_.reserve(graph.size());
    for (NodeId node(0); node < graph.size(); ++node.index) caps_.push_back(graph.low(node));
  }

  const Integer& operator[](NodeId node) const { return caps_[node]; }
  void read_all(NodeId node) { caps_[node] = graph_.high(node); }

  void read(const Constraint& constraint) {
    const std::vector<NodeId>& x = constraint.terms;
    if (constraint.kind != Constraint::Kind::Sum) {
      const bool compares = constraint.kind == Constraint::Kind::Distinct && x.size() == 2;
      if (compares) return read_pair(x[0], x[1]);
      for (const NodeId term : x) read_all(term);
      return;
    }
    const Bounds range = range_of_terms(graph_, x, constraint.weights);
    for (std::size_t at = 0; at < x.size(); ++at) {
      // As the term rises, the sum must pass `near` and may not pass `far`.
      const bool rises = constraint.weights[at] > 0;
      const Integer step = abs(constraint.weights[at]);
      const Integer near = rises ? constraint.low - range.low : range.high - constraint.high;
      const Integer far = rises ? constraint.high - range.low : range.high - constraint.low;
      const Integer& low = graph_.low(x[at]);
      const bool may_pass = far < range.high - range.low;
      read_to(x[at], low + ceil_div(may_pass ? far + 1 : near, step));
      if (graph_.op(x[at]) != Op::Reach) continue;
      const Integer others = range.high - range.low - step * (graph_.high(x[at]) - low);
      require_within(x[at], low + ceil_div(near - others, step), low + floor_div(far, step));
    }
  }

  // All the node's own readers have been heard.
  void read_operands(NodeId node) {
    const Op op = graph_.op(node);
    const std::span<const NodeId> x = graph_.operands(node);
    const std::span<const Integer> d = graph_.data(node);
    if (op == Op::Equal || op == Op::AtMost) return read_pair(x[0], x[1]);
    if (op == Op::Table && !d.empty()) {
      const Integer past = *std::ranges::max_element(d) + 1;
      for (const NodeId column : x) read_to(column, past);
      return;
    }
    const Integer least = op == Op::Sum ? range_of_terms(graph_, x, d).low + d.back() : 0;
    for (std::size_t at = 0; at < x.size(); ++at) {
      if (op == Op::Min || op == Op::Max || (at > 0 && (op == Op::If || op == Op::Element))) {
        read_to(x[at], caps_[node]);
      } else if (op == Op::Sum && d[at] > 0) {
        read_to(x[at], graph_.low(x[at]) + ceil_div(caps_[node] - least, d[at]));
      } else {
        read_all(x[at]);
      }
    }
  }

 private:
  void read_to(NodeId node, const Integer& cap) {
    caps_[node] = std::clamp(cap, caps_[node], graph_.high(node));
  }
  void read_pair(NodeId a, NodeId b) {
    read_to(a, graph_.high(b) + 1);
    read_to(b, graph_.high(a) + 1);
  }
  // Bounds that leave no value are not taken: the constraint itself will fail.
  void require_within(NodeId node, const Integer& low, const Integer& high) {
    Window& window = uses_[node].window;
    const Integer from = std::max<Integer>(low, window.low),
                  to = std::min<Integer>(high, window.high);
    if (from > to) return;
    window = {static_cast<std::uint32_t>(from.small()), static_cast<std::uint32_t>(to.small()),
              to < graph_.high(node)};
  }

  const Graph& graph_;
  std::vector<Use>& uses_;
  std::vector<Integer> caps_;
};

}  // namespace

void find_windows(const Problem& problem, std::vector<Use>& uses) {
  const Graph& graph = problem.model.graph;
  const auto small = [](const Integer& n) { return static_cast<std::uint32_t>(n.small()); };
  bool has_any = false;
  for (NodeId node(0); node < graph.size(); ++node.index) {
    if (graph.op(node) != Op::Reach) continue;
    uses[node].window = {small(graph.low(node)), small(graph.high(node))};
    has_any = true;
  }
  if (!has_any) return;
  Caps caps(graph, uses);
  for (const Constraint& constraint : problem.constraints) caps.read(constraint);
  if (problem.model.objective) caps.read_all(problem.model.objective->cost);
  NodeId last_reach;
  for (std::size_t index = graph.size(); index-- > 0;) {
    const NodeId node(index);
    if (uses[node].reads == 0) continue;
    Window& window = uses[node].window;
    const bool is_reach = graph.op(node) == Op::Reach;
    if (!is_reach || !last_reach.valid() || !have_same_edges(graph, last_reach, node))
      caps.read_operands(node);
    if (!is_reach) continue;
    last_reach = node;
    if (caps[node] < window.high) window = {window.low, std::max(window.low, small(caps[node]))};
  }
}

}  // namespace pzl::sat
