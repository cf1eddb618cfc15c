#include "engine/count/slots/rules/rules.hpp"

#include <cmath>

#include "engine/count/slots/graphs/graphs.hpp"

namespace pzl::layered {

RuleSet tracked_rules(const Problem& problem, Options& options) {
  RuleSet set;
  set.rules.reserve(problem.constraints.size());
  if (!problem.model.tiles.empty()) add_tiles(options, set);
  if (problem.model.has_pieces()) add_pieces(options, set);
  for (const std::uint32_t index : add_graphs(problem, options, set)) {
    if (set.impossible) break;
    add_constraint(problem.constraints[index], options, set);
  }
  return set;
}

std::vector<std::uint32_t> add_graphs(const Problem& problem, Options& options, RuleSet& set) {
  const ConstraintList left = add_partitions(problem, options.rules_left(), options, set);
  return add_networks(problem, left, options, set);
}

void add_constraint(const Constraint& constraint, Options& options, RuleSet& set) {
  const Scope scope = options.scope(constraint.terms);
  if (scope.empty()) {
    if (!Formula(options.model(), constraint).holds(options.assignment())) set.impossible = true;
    return;
  }
  for (const auto add :
       {add_linear, add_distinct, add_table, add_runs, add_connected, add_small, add_circuit}) {
    if (add(constraint, scope, options, set)) break;
  }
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
