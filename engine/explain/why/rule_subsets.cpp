#include "engine/explain/why/rule_subsets.hpp"

#include <utility>

#include "engine/solve/contender.hpp"

namespace pzl {
namespace {

// The switches are further unknowns, after the model's own.
Model with_switches(Model model, const std::vector<RuleId>& rules) {
  const std::vector<Rule> all = std::exchange(model.rules, {});
  const DomainId off_or_on(model.domains.size());
  model.domains.push_back({Sort::Number, {0, 1}});
  model.variables.push_back(
      {"on", SlotId(model.unknowns.size()), static_cast<std::uint32_t>(rules.size()), true, {}});
  Graph& graph = model.graph;
  for (const RuleId id : rules) {
    model.unknowns.push_back(off_or_on);
    const NodeId value = unknown_node(model, SlotId(model.unknowns.size() - 1));
    const NodeId is_off = graph.make(Op::Equal, {value, graph.constant(0)});
    Rule& rule = model.rules.emplace_back(all[id]);
    rule.kind = Rule::Kind::Require;
    rule.holds = graph.make(Op::Or, {is_off, rule.holds});
  }
  return model;
}

}  // namespace

RuleSubsets::RuleSubsets(const Compiled& puzzle, std::vector<RuleId> rules,
                         const SolveOptions& options)
    : puzzle_(puzzle),
      options_(options),
      rules_(std::move(rules)),
      switched_(with_switches(puzzle.model(), rules_)),
      compiled_(switched_, puzzle),
      batch_(compiled_,
             {.engine = EngineKind::Backtrack,
              .limit = 1,
              .effort = as_work(puzzle.policy().switched_rules *
                                (puzzle.reading_work() + puzzle.policy().first_round))}) {}

Attempt RuleSubsets::attempt(const std::vector<bool>& on, Work budget) {
  const std::size_t first = puzzle_.model().unknowns.size();
  Part switches;
  for (const RuleId rule : rules_) switches.push_back({SlotId(first + switches.size()), on[rule]});
  Attempt quick;
  const SolutionVisitor keep = [&](Assignment solution) {
    const auto from = solution.begin() + static_cast<std::ptrdiff_t>(first);
    solution.erase(from, from + std::ssize(rules_));
    quick.solution = std::move(solution);
    return true;
  };
  if (batch_.run(switches, &keep).status != Outcome::Status::Stopped) return quick;

  puzzle_.stop().throw_if_requested();
  Model subset = puzzle_.model();
  subset.rules.clear();
  for (const RuleId rule : rules_) {
    if (on[rule]) subset.rules.push_back(puzzle_.model().rules[rule]);
  }
  Compiled alone(subset, puzzle_);
  return attempt_to_solve(alone, options_, budget);
}

}  // namespace pzl
