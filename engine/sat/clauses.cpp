#include "engine/sat/clauses.hpp"

#include "base/mapped.hpp"

namespace pzl::sat {

Clauses::Clauses(const Planner& planner, Plan plan, const Stop& stop, Circuit::Limits limits,
                 Tally& tally, bool sprints)
    : model_(planner.problem().model),
      tally_(tally),
      most_bytes_(limits.bytes),
      circuit_(stop, limits),
      solver_(stop, tally, planner.sweep(plan), sprints),
      encoder_(planner.problem(), planner.uses(), std::move(plan), circuit_) {}

void Clauses::hand_over() {
  constexpr Work kWorkPerEffort = 20;
  const std::size_t effort = circuit_.effort();
  tally_.work += kWorkPerEffort * (effort - std::exchange(effort_counted_, effort));
  solver_.read(circuit_);
}

bool Clauses::encode(Work deadline) {
  while (encoder_.add_next()) {
    hand_over();
    if (tally_.work >= deadline) return false;
  }
  return true;
}

Literals Clauses::literals(const Part& part) {
  return mapped(part, [&](const Choice& choice) { return encoder_.slots().literal(choice); });
}

void Clauses::exclude(const Assignment& solution) {
  Part others;
  for (SlotId slot(0); slot < solution.size(); ++slot.index) {
    if (!model_.is_helper(slot)) others.push_back({slot, solution[slot], true});
  }
  // The learner keeps the solution too.
  circuit_.charge(0, sizeof(SlotValue) * solution.size());
  circuit_.require_any(literals(others));
}

void Clauses::require(const Part& choices) {
  for (const Literal literal : literals(choices)) circuit_.require(literal);
}

void Clauses::want_any(const Part& choices) {
  if (choices == wanted_) return;
  wanted_ = choices;
  if (want_ != kTrue) circuit_.require(-want_);
  want_ = choices.empty() ? kTrue : circuit_.input();
  if (!choices.empty()) circuit_.require_some(literals(choices), want_);
}

void Clauses::prefer(const Part& choices) {
  if (choices == preferred_) return;
  preferred_ = choices;
  Literals phases = literals(choices);
  hand_over();
  solver_.prefer(std::move(phases));
}

Verdict Clauses::solve(const Demand& demand, const std::vector<bool>& on, Work deadline) {
  if (circuit_.bytes() + solver_.learnt_bytes() > most_bytes_)
    throw CircuitTooLarge{.for_memory = true};
  Literals assumed = literals(demand.part);
  if (demand.most_cost) {
    Literal& test = cost_tests_[*demand.most_cost];
    if (test == 0) test = encoder_.cost_at_most(*demand.most_cost);
    assumed.push_back(test);
  }
  const Literals& switches = encoder_.switches();
  for (std::size_t rule = 0; rule < std::min(on.size(), switches.size()); ++rule)
    assumed.push_back(on[rule] ? switches[rule] : -switches[rule]);
  assumed.push_back(want_);
  encoder_.cuts().prepare();
  hand_over();
  const Verdict verdict = solver_.solve(assumed, deadline);
  const auto holds = [&](Literal literal) { return solver_.holds(literal); };
  const auto is_fact = [&](Literal literal) { return solver_.is_fact(literal); };
  const bool is_cut =
      verdict == Verdict::Solution && encoder_.cuts().add_against(holds, is_fact, tally_.work);
  return is_cut ? Verdict::Paused : verdict;
}

Assignment Clauses::solution() {
  return encoder_.slots().read([&](Literal literal) { return solver_.holds(literal); });
}

bool Clauses::is_to_blame(RuleId rule) {
  return rule < encoder_.switches().size() && solver_.is_to_blame(encoder_.switches()[rule]);
}

}  // namespace pzl::sat
