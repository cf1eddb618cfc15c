#include <algorithm>

#include "base/lists.hpp"
#include "engine/backtrack/compile/inferences.hpp"

namespace pzl::backtrack {
namespace {

constexpr std::size_t kMostEquationSlots = 5000, kMostEquationTerms = 100;

// Collects equations over the unknowns that are not given.
class EquationReader {
 public:
  EquationReader(const Model& model, const Builder& builder)
      : model_(model), builder_(builder), leaves_(model.unknowns.size()) {}

  void add_sum(const Constraint& sum) {
    const std::optional<std::vector<Var>> vars = plain_unknowns(model_, sum.terms);
    if (!vars || sum.low != sum.high || vars->size() < 2) return;
    note_leaves(sum.terms);
    add(*vars, sum.weights, sum.low, sum.rule);
  }

  // As many different unknowns as there are values for them add up to all those values.
  void add_distinct(const Constraint& distinct) {
    const std::optional<std::vector<Var>> vars = plain_unknowns(model_, distinct.terms);
    if (!vars || vars->empty()) return;
    const std::vector<Integer>& values = model_.domain(SlotId(vars->front())).values;
    const auto shares_domain = [&](Var var) { return model_.domain(SlotId(var)).values == values; };
    if (values.size() != vars->size() || values.size() > kMostEquationTerms ||
        !std::ranges::all_of(*vars, shares_domain)) {
      return;
    }
    note_leaves(distinct.terms);
    Integer total;
    for (const Integer& value : values) total += value;
    add(*vars, std::vector<Integer>(vars->size(), 1), total, {});
  }

  void add_tiles() {
    Integer total;
    for (std::size_t value = 0; value < model_.tiles.size(); ++value) {
      total += model_.domains[model_.board_domain].values[value] * model_.tiles[value];
    }
    const std::vector<Var> cells = indices<Var>(model_.cells.size());
    add(cells, std::vector<Integer>(cells.size(), 1), total, {});
  }

  // Nothing if a variable has no node, or if it comes from totals alone and so says nothing new.
  std::optional<Constraint> as_constraint(const Equation& equation) const {
    Constraint sum{.kind = Constraint::Kind::Sum, .rule = equation.rule};
    sum.low = sum.high = equation.total;
    for (const auto& [var, weight] : equation.entries) {
      if (!leaves_[var].valid()) return std::nullopt;
      sum.terms.push_back(leaves_[var]);
      sum.weights.emplace_back(weight);
    }
    return equation.rule.valid() ? std::optional(std::move(sum)) : std::nullopt;
  }

  std::vector<Equation> equations;

 private:
  void note_leaves(const std::vector<NodeId>& nodes) {
    for (const NodeId node : nodes) leaves_[leaf_slot(model_, node)] = node;
  }

  void add(const std::vector<Var>& vars, const std::vector<Integer>& weights, Integer total,
           RuleId rule) {
    if (vars.size() > kMostEquationTerms) return;
    Equation equation{.rule = rule};
    for (std::size_t at = 0; at < vars.size(); ++at) {
      const Var var = vars[at];
      if (abs(weights[at]) > 1000) return;
      if (builder_.positions(var).small() && at_most_one(builder_.allowed(var))) {
        const SlotValue given = builder_.slots().value_at(var, lowest(builder_.allowed(var)));
        total -= weights[at] * model_.domain(SlotId(var)).values[given];
      } else {
        equation.entries.push_back({var, static_cast<std::int32_t>(weights[at].small())});
      }
    }
    if (total.bits() > 40) return;
    equation.total = total.small();
    std::ranges::sort(equation.entries, {}, &Equation::Entry::var);
    equations.push_back(std::move(equation));
  }

  const Model& model_;
  const Builder& builder_;
  std::vector<NodeId> leaves_;  // Per unknown.
};

}  // namespace

std::vector<Constraint> implied_sums(const Problem& problem, const Builder& builder) {
  constexpr std::size_t kLongestImplied = 6;
  constexpr std::size_t kImpliedPercent = 50;
  const Model& model = problem.model;
  if (model.unknowns.size() > kMostEquationSlots) return {};
  EquationReader reader(model, builder);
  for (const Constraint& constraint : problem.constraints) {
    if (constraint.kind == Constraint::Kind::Sum) reader.add_sum(constraint);
  }
  if (reader.equations.empty()) return {};
  for (const Constraint& constraint : problem.constraints) {
    if (constraint.kind == Constraint::Kind::Distinct) reader.add_distinct(constraint);
  }
  if (!model.tiles.empty()) reader.add_tiles();

  std::vector<Constraint> implied;
  const std::size_t most = model.unknowns.size() * kImpliedPercent / 100;
  for (const Equation& equation : short_consequences(reader.equations, model.unknowns.size())) {
    if (equation.entries.size() > kLongestImplied || implied.size() >= most) break;
    if (std::optional<Constraint> sum = reader.as_constraint(equation)) {
      implied.push_back(std::move(*sum));
    }
  }
  return implied;
}

}  // namespace pzl::backtrack
