// Proves that helpers follow from the visible slots. Then they can be counted as ordinary ones.
#include <algorithm>

#include "base/mapped.hpp"
#include "engine/solve/helpers.hpp"

namespace pzl {
namespace {

// Per node, whether it follows from the visible slots through equations alone: one whose other
// terms all follow gives its last term.
std::vector<bool> given_by_equations(const Problem& problem) {
  const Graph& graph = problem.model.graph;
  const std::vector<Constraint>& rules = problem.constraints;
  // Both nodes and equations wait for their operands. The equations are numbered after the nodes.
  std::vector<std::vector<std::uint32_t>> users(graph.size());
  std::vector<std::size_t> waits_for(graph.size() + rules.size());
  std::vector<std::size_t> due;
  const auto wait = [&](std::size_t user, std::span<const NodeId> operands, std::size_t spared) {
    for (const NodeId operand : operands)
      users[operand].push_back(static_cast<std::uint32_t>(user));
    waits_for[user] = operands.size() - spared;
    if (waits_for[user] == 0) due.push_back(user);
  };
  for (NodeId node(0); node < graph.size(); ++node.index) {
    if (is_leaf(graph.op(node)) && problem.model.is_helper(leaf_slot(problem.model, node)))
      continue;
    wait(node, graph.operands(node), 0);
  }
  for (std::size_t at = 0; at < rules.size(); ++at) {
    const bool is_equation =
        rules[at].kind == Constraint::Kind::Sum && rules[at].low == rules[at].high;
    if (is_equation) wait(graph.size() + at, rules[at].terms, 1);
  }
  std::vector<bool> follows(graph.size());
  while (!due.empty()) {
    const std::size_t next = due.back();
    due.pop_back();
    if (next >= graph.size()) {
      for (const NodeId term : rules[next - graph.size()].terms) due.push_back(term);
    } else if (!follows[next]) {
      follows[next] = true;
      for (const std::uint32_t user : users[next]) {
        if (--waits_for[user] == 0) due.push_back(user);
      }
    }
  }
  return follows;
}

// Each of the `doubtful` unknowns gets a twin that obeys the same rules, and some twin must differ.
// Tiles do not bind the twins, which can only let more in.
Model with_twins(Model model, const std::vector<SlotId>& doubtful) {
  Graph& graph = model.graph;
  const auto count = static_cast<std::uint32_t>(doubtful.size());
  model.variables.push_back({"twin", SlotId(model.unknowns.size()), count, {count}, {}});
  std::map<NodeId, NodeId> twins;
  std::vector<NodeId> likenesses;
  for (const SlotId slot : doubtful) {
    model.unknowns.push_back(model.unknowns[slot]);
    const NodeId own = unknown_node(model, slot);
    twins[own] = unknown_node(model, SlotId(model.unknowns.size() - 1));
    likenesses.push_back(graph.make(Op::Equal, {own, twins[own]}));
  }
  const auto twin_of = [&](NodeId node) { return twins.contains(node) ? twins[node] : node; };
  const std::vector<NodeId> rules = mapped(model.rules, &Rule::holds);
  for (const NodeId node : graph.cone(rules)) {
    std::vector<NodeId> operands = mapped(graph.operands(node), twin_of);
    if (std::ranges::equal(operands, graph.operands(node))) continue;
    const std::span<const Integer> data = graph.data(node);
    twins[node] = graph.make(graph.op(node), std::move(operands), {data.begin(), data.end()});
  }
  for (const NodeId rule : rules) {
    if (twin_of(rule) != rule) model.rules.push_back({.holds = twin_of(rule)});
  }
  model.rules.push_back({.holds = graph.make(Op::Not, {graph.make(Op::And, likenesses)})});
  return model;
}

}  // namespace

std::optional<bool> helpers_follow(Compiled& puzzle, const SolveOptions& options, Work effort) {
  const Model& model = puzzle.model();
  if (model.helper_pieces) return false;
  const Problem& problem = puzzle.problem();
  const std::vector<bool> follows = given_by_equations(problem);
  std::vector<bool> is_given(model.unknowns.size());
  for (NodeId node(0); node < follows.size(); ++node.index) {
    if (follows[node] && problem.model.graph.op(node) == Op::Unknown) {
      is_given[leaf_slot(problem.model, node)] = true;
    }
  }
  std::vector<SlotId> doubtful;
  for (SlotId slot(0); model.is_unknown(slot); ++slot.index) {
    if (model.is_helper(slot) && !is_given[slot] && model.domain(slot).values.size() > 1) {
      doubtful.push_back(slot);
    }
  }
  if (doubtful.empty()) return true;

  Variant doubled(with_twins(puzzle.rules_alone().model(), doubtful), puzzle);
  const Outcome outcome =
      list_solutions(doubled.puzzle,
                     {.memo = options.memo, .memory = options.memory, .limit = 1, .effort = effort},
                     [](const Assignment&) { return true; });
  puzzle.stop().throw_if_requested();
  if (outcome.status == Outcome::Status::Stopped) return std::nullopt;
  return outcome.count == 0;
}

}  // namespace pzl
