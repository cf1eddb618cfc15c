#include "engine/backtrack/compile/degree_finder.hpp"

#include <algorithm>

#include "base/mapped.hpp"

namespace pzl::backtrack {
namespace {

bool is_zero_or_one(const Graph& graph, NodeId node) {
  return graph.low(node) >= 0 && graph.high(node) <= 1;
}

// x for `x != 0`, where the two are the same number.
NodeId plainest(const Graph& graph, NodeId node) {
  if (graph.op(node) != Op::Not || graph.op(graph.operands(node)[0]) != Op::Equal) return node;
  const std::span<const NodeId> sides = graph.operands(graph.operands(node)[0]);
  const bool is_zero = graph.is_constant(sides[1]) && graph.low(sides[1]) == 0;
  return is_zero && is_zero_or_one(graph, sides[0]) ? sides[0] : node;
}

bool are_all_one(std::span<const Integer> weights) {
  return std::ranges::count(weights, 1) == std::ssize(weights);
}

std::uint32_t as_degree(const Integer& total) {
  return static_cast<std::uint32_t>(std::clamp<Integer>(total, 0, INT32_MAX).small());
}

}  // namespace

void DegreeFinder::index_totals() {
  const Graph& graph = problem_.model.graph;
  auto& totals = totals_.emplace();
  const auto add = [&](std::span<const NodeId> terms, RuleId rule, Degree degree) {
    if (!std::ranges::all_of(terms, [&](NodeId term) { return is_zero_or_one(graph, term); }))
      return;
    std::vector<NodeId> key = mapped(terms, [&](NodeId term) { return plainest(graph, term); });
    std::ranges::sort(key, {}, &NodeId::index);
    totals.emplace(std::move(key), std::pair(rule, degree));
  };
  for (const Constraint& rule : problem_.constraints) {
    if (rule.kind == Constraint::Kind::Sum && are_all_one(rule.weights))
      add(rule.terms, rule.rule,
          {as_degree(rule.low), as_degree(rule.high), rule.low == 2 && rule.high == 2});
    const std::optional<NodeId> table = asserted(rule, Op::Table, graph);
    if (!table || graph.operands(*table).size() != 1) continue;
    const std::span<const Integer> allowed = graph.data(*table);
    const auto is_even = [](const Integer& total) { return floor_mod(total, 2) == 0; };
    const Degree degree{as_degree(std::ranges::min(allowed)), as_degree(std::ranges::max(allowed)),
                        std::ranges::all_of(allowed, is_even)};
    const NodeId total = graph.operands(*table)[0];
    const std::span<const Integer> weights = graph.data(total);
    if (graph.op(total) != Op::Sum) {
      add({&total, 1}, rule.rule, degree);
    } else if (weights.back() == 0 && are_all_one(weights.first(weights.size() - 1))) {
      add(graph.operands(total), rule.rule, degree);
    }
  }
}

std::vector<Degree> DegreeFinder::of(const Edges& edges, const EdgeGraph& network, Reason asker) {
  if (!totals_) index_totals();
  std::vector<std::vector<NodeId>> touching(network.size());
  for (std::size_t edge = 0; edge < edges.size(); ++edge) {
    const NodeId truth = plainest(problem_.model.graph, edges.truths()[edge]);
    touching[network.edges()[edge].a].push_back(truth);
    touching[network.edges()[edge].b].push_back(truth);
  }
  return mapped(touching, [&](std::vector<NodeId> key) {
    std::ranges::sort(key, {}, &NodeId::index);
    Degree degree{.most = static_cast<std::uint32_t>(key.size())};
    for (auto [total, end] = totals_->equal_range(key); total != end; ++total) {
      const auto& [rule, said] = total->second;
      if (single_rules_ && asker != Reason{Reason::Kind::Rule, rule}) continue;
      degree = {std::max(degree.least, said.least), std::min(degree.most, said.most),
                degree.even || said.even};
    }
    return degree;
  });
}

}  // namespace pzl::backtrack
