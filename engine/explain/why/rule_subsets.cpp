#include "engine/explain/why/rule_subsets.hpp"

#include <utility>

namespace pzl {
namespace {

// The rules that make a solution what it is stay.
void drop_rules(Model& model) {
  std::erase_if(model.rules, [](const Rule& rule) { return rule.kind != Rule::Kind::Cut; });
  model.clues.clear();
}

Model with_switches(const Model& original, const std::vector<RuleId>& rules) {
  Model model = original;
  drop_rules(model);
  const std::vector<NodeId> switches = add_switches(model, rules.size());
  Graph& graph = model.graph;
  for (std::size_t i = 0; i < rules.size(); ++i) {
    const NodeId is_off = graph.make(Op::Equal, {switches[i], graph.constant(0)});
    Rule& rule = model.rules.emplace_back(original.rules[rules[i]]);
    rule.kind = Rule::Kind::Require;
    rule.holds = graph.make(Op::Or, {is_off, rule.holds});
  }
  return model;
}

}  // namespace

std::vector<NodeId> add_switches(Model& model, std::size_t count) {
  const SlotId first(model.unknowns.size());
  const auto length = static_cast<std::uint32_t>(count);
  model.variables.push_back({"on", first, length, {length}, {}});
  model.unknowns.resize(first + count, DomainId(model.domains.size()));
  model.domains.push_back({Sort::Number, {0, 1}});
  std::vector<NodeId> leaves(count);
  for (std::size_t i = 0; i < count; ++i) leaves[i] = unknown_node(model, SlotId(first + i));
  return leaves;
}

Assignment without_switches(const Model& original, Assignment solution) {
  const auto from = solution.begin() + std::ssize(original.unknowns);
  solution.erase(from, from + static_cast<std::ptrdiff_t>(solution.size() - original.slot_count()));
  return solution;
}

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
  const SolutionVisitor keep = [&](const Assignment& solution) {
    attempt.solution = without_switches(model, solution);
    return true;
  };
  const Policy& policy = puzzle_.policy();
  const Work soon = as_work(policy.switched_rules * (puzzle_.reading_work() + policy.first_round));
  attempt.gave_up = !rivals_.list(*batch_, part, keep, std::min(soon, budget)) && !attempt.solution;
  return attempt;
}

Attempt RuleSubsets::search_alone(const std::vector<bool>& on, Work budget) const {
  Model subset = puzzle_.model();
  drop_rules(subset);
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
