#include "engine/explain/why/rule_subsets.hpp"

#include <utility>

namespace pzl {
namespace {

// The switches are further unknowns, after the model's own.
Model with_switches(Model model, const std::vector<RuleId>& rules) {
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

}  // namespace

RuleSubsets::RuleSubsets(Compiled& puzzle, std::vector<RuleId> rules, const SolveOptions& options,
                         const Premise* premise)
    : puzzle_(puzzle),
      options_(options),
      premise_(premise),
      rules_(std::move(rules)),
      rivals_(puzzle, options.engine,
              make_switched_learner(puzzle.model(), puzzle.learner_options(options.memory))) {}

RuleSubsets::Reply RuleSubsets::attempt(const std::vector<bool>& on, Work budget) {
  Reply reply{{.gave_up = true}};
  bool has_switched = options_.engine == EngineKind::Dlx || options_.engine == EngineKind::Bitset;
  const auto search = [&](Work turn) -> std::size_t {
    if (!std::exchange(has_switched, true)) reply.attempt = search_switched(on, turn);
    if (reply.attempt.gave_up) reply.attempt = search_alone(on, turn);
    return !reply.attempt.gave_up;
  };
  bool is_put = false;
  const auto learn = [&](Work turn) -> std::size_t {
    if (!std::exchange(is_put, true)) {
      rivals_.learner().switch_rules(on);
      rivals_.learner().prefer(near_);
    }
    reply.attempt = rivals_.decide({options_.forced}, turn);
    if (reply.attempt.is_none()) reply.used = rivals_.learner().clash();
    return !reply.attempt.gave_up;
  };
  rivals_.race(search, learn, budget);
  return reply;
}

void RuleSubsets::stay_near(const Assignment& witness) {
  near_.clear();
  for (SlotId slot(0); slot < witness.size(); ++slot.index) near_.push_back({slot, witness[slot]});
}

Attempt RuleSubsets::search_switched(const std::vector<bool>& on, Work budget) {
  const Model& model = puzzle_.model();
  if (!batch_) {
    switched_.emplace(with_switches(model, rules_), puzzle_);
    batch_.emplace(switched_->puzzle, SolveOptions{.engine = EngineKind::Backtrack, .limit = 1});
  }
  const std::size_t first = model.unknowns.size();
  Part part = options_.forced;
  for (Choice& choice : part) {
    if (!model.is_unknown(choice.slot)) choice.slot = SlotId(choice.slot + rules_.size());
  }
  for (std::size_t i = 0; i < rules_.size(); ++i)
    part.push_back({SlotId(first + i), on[rules_[i]]});

  Attempt attempt;
  const SolutionVisitor keep = [&](Assignment solution) {
    const auto from = solution.begin() + static_cast<std::ptrdiff_t>(first);
    solution.erase(from, from + std::ssize(rules_));
    attempt.solution = std::move(solution);
    return true;
  };
  const Policy& policy = puzzle_.policy();
  const Work soon = as_work(policy.switched_rules * (puzzle_.reading_work() + policy.first_round));
  attempt.gave_up = !rivals_.list(*batch_, part, keep, std::min(soon, budget)) && !attempt.solution;
  return attempt;
}

Attempt RuleSubsets::search_alone(const std::vector<bool>& on, Work budget) const {
  Model subset = puzzle_.model();
  subset.rules.clear();
  for (const RuleId rule : rules_) {
    if (on[rule] && !(premise_ && premise_->rule == rule))
      subset.rules.push_back(puzzle_.model().rules[rule]);
  }
  // As an objective, the premise has the methods that bound a cost.
  if (premise_) subset.objective = premise_->objective;
  Compiled alone(subset, puzzle_);
  if (!premise_) return attempt_to_solve(alone, options_, budget);
  SolveOptions for_a_while = options_;
  for_a_while.effort = budget;
  for_a_while.threads = 1;
  for_a_while.on_progress = {};
  const Best found = find_within(alone, for_a_while, premise_->most_cost);
  if (!found.is_proved) puzzle_.stop().throw_if_requested();
  return {found.solution, !found.is_proved};
}

}  // namespace pzl
