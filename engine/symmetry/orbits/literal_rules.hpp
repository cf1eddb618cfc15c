// A puzzle as rules on literals: "this slot holds that value", "this piece lies there". Slots,
// values and pieces have lost their names here, so one permutation of the literals can exchange
// rows, values or `var`s, or even cells with values.
#pragma once

#include <vector>

#include "engine/model/part.hpp"
#include "engine/normal/problem.hpp"
#include "engine/symmetry/orbits/effort.hpp"

namespace pzl::orbits {

using Literal = std::uint32_t;

// The weights of the true literals add up to something from `low` to `high`; or, if there is a
// modulus, they leave `low`.
struct Bound {
  std::vector<std::pair<Literal, std::int64_t>> terms;  // Ascending. Weights are positive.
  std::int64_t low = 0, high = 0, modulus = 0;

  bool operator==(const Bound&) const = default;
  bool operator<(const Bound& other) const {
    return std::tie(terms, low, high, modulus) <
           std::tie(other.terms, other.low, other.high, other.modulus);
  }
};

// Part of a rule that is no Bound. Its colour alone says what function it is of its inputs, in any
// order, and whether that must hold; and it is never the colour of anything below it. A false
// literal among the inputs might as well be left out.
struct Gate {
  std::uint32_t colour = 0;
  std::vector<std::uint32_t> inputs;  // Distinct. Gates are numbered on from the literals.
};

// The sets of literals that obey the bounds and the gates are the solutions, one to one.
struct LiteralRules {
  std::vector<Choice> choices;                // Per literal.
  std::vector<std::vector<Literal>> of_slot;  // Just one of each slot's is true.
  std::vector<Bound> bounds;
  std::vector<Gate> gates;
  std::vector<std::vector<std::uint32_t>> bounds_with;  // Per literal.
};

// Of the solutions that agree with `forced`. Helpers count as ordinary slots.
LiteralRules literal_rules(const Problem& problem, const Part& forced, Effort& effort);

}  // namespace pzl::orbits
