#include "engine/count/slots/rules/rules.hpp"

#include <cmath>

namespace pzl::layered {

RuleSet tracked_rules(const Problem& problem, Options& options) {
  RuleSet set;
  set.rules.reserve(problem.constraints.size());
  if (!problem.model.tiles.empty()) add_tiles(options, set);
  if (problem.model.has_pieces()) add_pieces(options, set);
  for (const std::uint32_t index : options.rules_left()) {
    if (set.impossible) break;
    const Constraint& constraint = problem.constraints[index];
    const Scope scope = options.scope(constraint.terms);
    if (scope.empty()) {
      set.impossible = !Formula(problem.model, constraint).holds(options.assignment());
      continue;
    }
    for (const auto add :
         {add_linear, add_distinct, add_table, add_runs, add_connected, add_small, add_circuit}) {
      if (add(constraint, scope, options, set)) break;
    }
  }
  return set;
}

TrackedRule list_rule(const Scope& scope, const Options& options) {
  constexpr double kUsualWeight = 5;
  const double tuples = options.log_tuples(scope);
  return {
      .scope = scope,
      .width = static_cast<unsigned>(std::min<double>(std::ceil(tuples), StateTable::kNameBits)),
      .weight = std::min(tuples / 2, kUsualWeight)};
}

}  // namespace pzl::layered
