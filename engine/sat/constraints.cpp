#include <algorithm>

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

}  // namespace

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

}  // namespace pzl
