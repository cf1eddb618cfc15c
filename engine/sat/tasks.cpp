// That tasks which cannot overlap need the sum of their lengths is a pigeonhole argument, which a
// solver of clauses could only make by trying their orders.
#include <algorithm>
#include <map>

#include "engine/normal/gather.hpp"
#include "engine/normal/linear.hpp"
#include "engine/sat/domains.hpp"

namespace pzl::sat {
namespace {

// One unknown is at least `gap` before another.
struct Precedence {
  NodeId before, after;
  Integer gap;
};

// What it says for a node to have this truth value, if that is a Precedence with a positive gap.
std::optional<Precedence> precedence_of(const Graph& graph, NodeId node, bool wanted) {
  if (graph.op(node) == Op::Not) return precedence_of(graph, graph.operands(node)[0], !wanted);
  if (graph.op(node) != Op::AtMost) return std::nullopt;
  const std::span<const NodeId> x = graph.operands(node);
  std::int64_t budget = 8;
  const auto form = linear_form(graph, {{x[!wanted], 1}, {x[wanted], -1}}, 0, budget);
  const auto is_unknown = [&](NodeId term) { return graph.op(term) == Op::Unknown; };
  if (!form || form->terms.size() != 2 || !std::ranges::all_of(form->terms, is_unknown) ||
      form->weights[0] * form->weights[1] != -1 || form->offset + !wanted <= 0) {
    return std::nullopt;
  }
  const bool first_is_after = form->weights[0] < 0;
  return Precedence{form->terms[first_is_after], form->terms[!first_is_after],
                    form->offset + !wanted};
}

}  // namespace

std::vector<std::vector<Task>> disjoint_tasks(const Problem& problem, const Stop& stop) {
  const Graph& graph = problem.model.graph;
  std::map<std::pair<NodeId, NodeId>, Integer> gaps;
  std::vector<Constraint> sets;
  for (const Constraint& constraint : problem.constraints) {
    stop.throw_if_requested();
    if (!is_clause(graph, constraint)) continue;
    const std::span<const NodeId> x = graph.operands(constraint.terms[0]);
    if (x.size() != 2) continue;
    const auto a = precedence_of(graph, x[0], constraint.low == 1);
    const auto b = a ? precedence_of(graph, x[1], constraint.low == 1) : std::nullopt;
    if (!a || !b || a->before != b->after || a->after != b->before) continue;
    gaps[{a->before, a->after}] = a->gap;
    gaps[{b->before, b->after}] = b->gap;
    sets.push_back({Constraint::Kind::Distinct, constraint.rule, {a->before, a->after}});
  }
  gather_cliques(graph, sets, stop);
  std::vector<std::vector<Task>> all;
  for (const Constraint& set : sets) {
    if (set.terms.size() < 3) continue;
    std::vector<Task>& tasks = all.emplace_back();
    for (const NodeId start : set.terms) {
      stop.throw_if_requested();
      Integer length;
      for (const NodeId other : set.terms) {
        if (other == start) continue;
        const Integer& gap = gaps.at({start, other});
        if (length == 0 || gap < length) length = gap;
      }
      tasks.push_back({leaf_slot(problem.model, start), length});
    }
  }
  return all;
}

bool is_overloaded(std::vector<Task> tasks, const std::vector<Bounds>& starts) {
  const auto latest_end = [&](const Task& task) { return starts[task.start].high + task.length; };
  std::ranges::sort(tasks, {}, latest_end);
  for (const Task& first : tasks) {
    const Integer& from = starts[first.start].low;
    Integer busy_until = from;
    for (const Task& task : tasks) {
      if (starts[task.start].low >= from && (busy_until += task.length) > latest_end(task))
        return true;
    }
  }
  return false;
}

}  // namespace pzl::sat
