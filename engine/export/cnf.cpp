// DIMACS CNF, with one model per solution.
#include <fmt/core.h>

#include <algorithm>

#include "base/refusal.hpp"
#include "engine/export/comments.hpp"
#include "engine/export/export.hpp"
#include "engine/model/names.hpp"
#include "engine/sat/node_gates.hpp"

namespace pzl {
namespace {

void require_distinct(Circuit& circuit, NodeGates& gates, const Graph& graph,
                      const Constraint& constraint) {
  const std::vector<NodeId>& x = constraint.terms;
  // Against a constant, no other value needs a look.
  if (x.size() == 2 && graph.is_constant(x[1]) && gates.has_cases(x[0]) &&
      gates.cases(x[0]).size() > 2) {
    return circuit.require(-gates.equals(x[0], graph.low(x[1])));
  }
  const auto by_value = gates.holders(x);
  if (!by_value) return circuit.require(gates.distinct(x));
  // With no more values than terms, each is used. Saying so spares the solver a pigeonhole proof.
  const bool all_used = by_value->size() <= x.size();
  for (const auto& [value, literals] : *by_value) require_count(circuit, literals, all_used, 1);
}

bool is_plain_count(const Graph& graph, const Constraint& sum) {
  const auto is_bit = [&](NodeId term) { return graph.low(term) == 0 && graph.high(term) == 1; };
  return std::ranges::all_of(sum.terms, is_bit) &&
         std::ranges::all_of(sum.weights, [](const Integer& weight) { return weight == 1; });
}

void require_sum(Circuit& circuit, NodeGates& gates, const Graph& graph,
                 const Constraint& constraint) {
  if (is_plain_count(graph, constraint)) {
    return require_count(circuit, gates.truths(constraint.terms), constraint.low, constraint.high);
  }
  Arithmetic math(circuit);
  const Bits total = gates.weighted_sum(constraint.terms, constraint.weights);
  if (constraint.low == constraint.high) {
    return circuit.require(math.equal(total, constant_bits(constraint.low)));
  }
  circuit.require(math.at_most(constant_bits(constraint.low), total));
  circuit.require(math.at_most(total, constant_bits(constraint.high)));
}

void require_constraint(Circuit& circuit, NodeGates& gates, const Graph& graph,
                        const Constraint& constraint) {
  gates.build(constraint.terms);
  switch (constraint.kind) {
    case Constraint::Kind::Sum:
      return require_sum(circuit, gates, graph, constraint);
    case Constraint::Kind::Remainder: {
      Arithmetic math(circuit);
      const Bits total = gates.weighted_sum(constraint.terms, constraint.weights);
      const Bits left = math.divide(total, constant_bits(constraint.modulus)).second;
      return circuit.require(math.equal(left, constant_bits(constraint.low)));
    }
    case Constraint::Kind::Distinct:
      return require_distinct(circuit, gates, graph, constraint);
    case Constraint::Kind::Other:
      return circuit.require(gates.equals(constraint.terms[0], constraint.low));
  }
}

// A comment for each variable: "c 12 A = 3".
std::string variable_legend(const Model& model, const SlotVariables& slots) {
  std::string text;
  for (SlotId slot(0); slot < model.unknowns.size(); ++slot.index) {
    const std::string name = slot_name(model, slot);
    for (const SlotVariables::Case& known : slots.cases(slot)) {
      text += comment_line('c', fmt::format("{} {} = {}", known.holds, name,
                                            slot_value_name(model, slot, known.value)));
    }
  }
  for (PlacementId id(0); id < model.placements.size(); ++id.index) {
    text += comment_line('c', fmt::format("{} {}", slots.placed(id), placement_text(model, id)));
  }
  return text;
}

}  // namespace

std::string export_cnf(const Model& model, const Stop& stop) {
  const Problem problem = normalise(model, stop);
  RuleId rule;
  try {
    Circuit circuit(stop);
    const SlotVariables slots(model, circuit);
    NodeGates gates(model, circuit, slots);
    for (const Constraint& constraint : problem.constraints) {
      rule = constraint.rule;
      require_constraint(circuit, gates, model.graph, constraint);
    }
    return export_heading('c', model) +
           comment_line('c',
                        "One model per solution. The variables listed here fix all the others.") +
           variable_legend(model, slots) + circuit.dimacs();
  } catch (const CircuitTooLarge&) {
    const std::string problem_text = "takes the CNF past its limit of 100,000,000 literals";
    if (rule.valid()) refuse_rule(model, rule, problem_text);
    throw Refusal("the size of this puzzle " + problem_text);
  }
}

}  // namespace pzl
