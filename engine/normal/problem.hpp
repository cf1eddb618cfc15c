// The model's rules in the few forms that the engines specialise on. Usual spellings of one rule
// come out alike: `% 7 == 0` and `divides`, `!=` over all pairs and `distinct`.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "base/stop.hpp"
#include "engine/model/model.hpp"

namespace pzl {

struct Constraint {
  enum class Kind : std::uint8_t {
    // low <= the weighted sum of the terms <= high. Both bounds are set, and within the sum's own.
    Sum,
    // The weighted sum of the terms leaves `low` when divided by `modulus`, which is at least 2.
    // The weights lie in [1, modulus).
    Remainder,
    // No two terms are equal. `x != y` has two terms.
    Distinct,
    // The one term, a truth value, equals `low`. It is never a Not, nor an And that must hold, nor
    // an Or that must not. It is a Constant only when the rule cannot hold.
    Other,
  };

  Kind kind = Kind::Other;
  RuleId rule;  // For a Distinct gathered from many rules, the first of them.
  // In a Sum or Remainder they are distinct nodes, none of them a Constant, Sum or Digits.
  std::vector<NodeId> terms;
  std::vector<Integer> weights;
  Integer low, high, modulus;
  // If it was gathered from several constraints, their rules, ascending and each once.
  std::vector<RuleId> gathered_from;
};

// The operation that a constraint says is true, if it is of this kind.
inline std::optional<NodeId> asserted(const Constraint& constraint, Op op, const Graph& graph) {
  const bool holds = constraint.kind == Constraint::Kind::Other && constraint.low == 1;
  return holds && graph.op(constraint.terms[0]) == op ? std::optional(constraint.terms[0])
                                                      : std::nullopt;
}

// An Or that must hold or an And that must not: some operand equals the constraint's `low`.
inline bool is_clause(const Graph& graph, const Constraint& constraint) {
  return constraint.kind == Constraint::Kind::Other &&
         graph.op(constraint.terms[0]) == (constraint.low == 1 ? Op::Or : Op::And);
}

// The constraints say what the model's rules say. Tiles, covering, copies and the values that
// pieces put are not among them: engines read those from the model, which must outlive this.
struct Problem {
  const Model& model;
  std::vector<Constraint> constraints;
  // Set if `model` is a copy of the one given, with more nodes in its graph.
  std::shared_ptr<const Model> extended = {};
};

// Without `gather`, no constraint stands for more than one rule, so every blame is exact.
Problem normalise(const Model& model, const Stop& stop = Stop::never(), bool gather = true);
Problem gathered(Problem problem, const Stop& stop);

}  // namespace pzl
