// Asks of one subset of a puzzle's rules after another whether they can all hold.
#pragma once

#include <utility>

#include "engine/explain/attempt.hpp"
#include "engine/solve/batch.hpp"
#include "engine/solve/contender.hpp"

namespace pzl {

// Each rule gets a switch, so the rules are compiled once and a subset is only a Part. Switched
// rules reason more weakly, so a subset that is not soon settled is compiled by itself.
class RuleSubsets {
 public:
  // The puzzle and the options must outlive it. Both throw Stopped on request.
  RuleSubsets(const Compiled& puzzle, std::vector<RuleId> rules, const SolveOptions& options)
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

  // `on` is per rule of the model. Gives up after about `budget`.
  Attempt attempt(const std::vector<bool>& on, Work budget) {
    const std::size_t first = puzzle_.model().unknowns.size();
    Part switches;
    for (const RuleId rule : rules_)
      switches.push_back({SlotId(first + switches.size()), on[rule]});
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

 private:
  // The switches are further unknowns, after the model's own.
  static Model with_switches(Model model, const std::vector<RuleId>& rules) {
    const std::vector<Rule> all = std::exchange(model.rules, {});
    const DomainId off_or_on(model.domains.size());
    model.domains.push_back({Sort::Number, {0, 1}});
    const auto count = static_cast<std::uint32_t>(rules.size());
    model.variables.push_back({"on", SlotId(model.unknowns.size()), count, {count}, {}});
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

  const Compiled& puzzle_;
  const SolveOptions& options_;
  const std::vector<RuleId> rules_;
  const Model switched_;
  Compiled compiled_;
  Batch batch_;
};

}  // namespace pzl
