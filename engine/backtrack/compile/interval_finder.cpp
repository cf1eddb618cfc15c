#include <map>

#include "engine/backtrack/compile/inferences.hpp"
#include "engine/normal/gather.hpp"
#include "engine/normal/linear.hpp"

namespace pzl::backtrack {
namespace {

// first + gap <= second, and the gap is positive.
struct Precedence {
  NodeId first, second;
  std::int64_t gap = 0;
};

std::optional<Precedence> precedence_of(const Graph& graph, NodeId node, bool wanted) {
  if (graph.op(node) == Op::Not) {
    node = graph.operands(node)[0];
    wanted = !wanted;
  }
  if (graph.op(node) != Op::AtMost) return std::nullopt;
  const std::span<const NodeId> x = graph.operands(node);
  std::int64_t budget = 16;
  const auto form = linear_form(graph, {{x[!wanted], 1}, {x[wanted], -1}}, 0, budget);
  const auto sides = form ? unknowns_subtracted(graph, form->terms, form->weights) : std::nullopt;
  if (!form || !sides) return std::nullopt;
  const Integer gap = form->offset + !wanted;
  if (gap < 1 || gap.bits() > 32) return std::nullopt;
  return Precedence{sides->first, sides->second, gap.small()};
}

}  // namespace

void post_implied_intervals(const Problem& problem, const Stop& stop, Builder& builder) {
  constexpr std::size_t kFewest = 3, kMost = 200;
  const Graph& graph = problem.model.graph;
  std::map<std::pair<NodeId, NodeId>, std::int64_t> gaps;
  std::vector<Constraint> groups;
  for (const Constraint& clause : problem.constraints) {
    if (!is_clause(graph, clause) || graph.operands(clause.terms[0]).size() != 2) continue;
    const std::span<const NodeId> x = graph.operands(clause.terms[0]);
    const std::optional<Precedence> one = precedence_of(graph, x[0], clause.low == 1);
    const std::optional<Precedence> other = precedence_of(graph, x[1], clause.low == 1);
    if (!one || !other || one->first != other->second || one->second != other->first) continue;
    gaps[{one->first, one->second}] = one->gap;
    gaps[{one->second, one->first}] = other->gap;
    groups.push_back({Constraint::Kind::Distinct, clause.rule, {one->first, one->second}});
  }
  // The starts of two such intervals differ, so the groups are cliques of differences.
  gather_cliques(graph, groups, stop);
  for (const Constraint& group : groups) {
    if (group.terms.size() < kFewest || group.terms.size() > kMost) continue;
    std::vector<Interval> intervals;
    for (const NodeId node : group.terms) {
      std::int64_t length = INT64_MAX;
      for (const NodeId other : group.terms) {
        if (other != node) length = std::min(length, gaps.at({node, other}));
      }
      if (const auto start = dense_term(builder, node)) intervals.push_back({*start, length});
    }
    builder.blame({Reason::Kind::Rule, group.rule});
    post_intervals(builder, intervals);
  }
}

}  // namespace pzl::backtrack
