#include "engine/sat/usage.hpp"

#include <algorithm>

#include "engine/model/network_rules.hpp"

namespace pzl::sat {
namespace {

// What a node needs of an operand. It is less than kExact only if the node moves one way with it.
Needs needs_of_operand(const Graph& graph, NodeId node, std::size_t at, Needs needs) {
  const Op op = graph.op(node);
  if (op == Op::Sum) return graph.data(node)[at] > 0 ? needs : needs.reversed();
  if (op == Op::AtMost) return at == 1 ? needs : needs.reversed();
  if (op == Op::Min || op == Op::Max) return needs;
  if (graph.low(graph.operands(node)[at]) < 0) return kExact;
  if (op == Op::Not) return needs.reversed();
  return op == Op::And || op == Op::Or ? needs : kExact;
}

void read(Use& use, Needs needs, bool by_value, std::uint32_t reads = 1) {
  constexpr std::uint32_t kMostReads = 1 << 24;
  use.needs |= needs;
  use.by_value |= by_value;
  use.reads = std::min(use.reads + reads, kMostReads);
}

void read_terms(const Graph& graph, const Constraint& constraint, std::vector<Use>& uses) {
  using Kind = Constraint::Kind;
  const std::vector<NodeId>& x = constraint.terms;
  Needs needs = kExact;
  if (constraint.kind == Kind::Other) needs = {constraint.low == 1, constraint.low == 0};
  if (constraint.kind == Kind::Sum) {
    Integer least, most;
    for (std::size_t at = 0; at < x.size(); ++at) {
      const Integer& weight = constraint.weights[at];
      (weight > 0 ? least : most) += weight * graph.low(x[at]);
      (weight > 0 ? most : least) += weight * graph.high(x[at]);
    }
    needs = {constraint.low > least, constraint.high < most};
  }
  for (std::size_t at = 0; at < x.size(); ++at) {
    const bool falls = constraint.kind == Kind::Sum && constraint.weights[at] < 0;
    read(uses[x[at]], falls ? needs.reversed() : needs,
         constraint.kind == Kind::Distinct && x.size() > 2);
  }
}

// Spreading a long sum that has several readers would repeat it, perhaps without end.
void mark_shared_sums(const Graph& graph, const std::vector<std::uint8_t>& readers,
                      std::vector<Use>& uses) {
  constexpr std::uint32_t kMostSpread = 4;
  std::vector<std::uint32_t> spread(graph.size(), 1);  // In operands.
  for (NodeId node(0); node < graph.size(); ++node.index) {
    if (!is_sum(graph.op(node))) continue;
    std::uint32_t size = 0;
    for (const NodeId operand : graph.operands(node))
      size = std::min(size + spread[operand], kMostSpread + 1);
    uses[node].is_shared_sum = readers[node] > 1 && size > kMostSpread;
    if (!uses[node].is_shared_sum) spread[node] = size;
  }
}

}  // namespace

std::vector<Use> uses_in(const Problem& problem) {
  const Graph& graph = problem.model.graph;
  std::vector<Use> uses(graph.size());
  for (const Constraint& constraint : problem.constraints) read_terms(graph, constraint, uses);
  if (problem.model.objective) read(uses[problem.model.objective->cost], {false, true}, false);
  std::vector<std::uint8_t> readers(graph.size());  // Up to 2.
  for (std::size_t index = 0; index < graph.size(); ++index)
    readers[index] = static_cast<std::uint8_t>(std::min(uses[index].reads, 2U));
  NodeId last_reach;
  for (std::size_t index = graph.size(); index-- > 0;) {
    const NodeId node(index);
    const Use use = uses[node];
    const Op op = graph.op(node);
    const std::span<const NodeId> x = graph.operands(node);
    if (op == Op::Reach && use.reads > 0) {
      if (last_reach.valid() && have_same_edges(graph, last_reach, node)) continue;
      last_reach = node;
    }
    for (std::size_t at = 0; use.reads > 0 && at < x.size(); ++at) {
      const bool by_value = op == Op::Distinct || op == Op::Table || op == Op::Tour ||
                            (op == Op::Element && at == 0) || (x.size() == 1 && use.by_value);
      read(uses[x[at]], needs_of_operand(graph, node, at, use.needs), by_value,
           is_sum(op) ? use.reads : 1);
      if (readers[x[at]] < 2) ++readers[x[at]];
    }
  }
  mark_shared_sums(graph, readers, uses);
  find_windows(problem, uses);
  return uses;
}

}  // namespace pzl::sat
