#include "base/mapped.hpp"
#include "engine/sat/arithmetic.hpp"

namespace pzl {

// Trial division.
Literal prime_gate(Circuit& circuit, const Bits& number, const Integer& high) {
  Arithmetic arithmetic(circuit);
  Literals tests{arithmetic.at_most(constant_bits(2), number)};
  for (Integer divisor = 2; divisor * divisor <= high; divisor += 1) {
    if (!is_prime(divisor)) continue;
    const Bits bits = constant_bits(divisor);
    const Literal leaves_some = -arithmetic.is_zero(arithmetic.divide(number, bits).second);
    tests.push_back(circuit.either(leaves_some, arithmetic.equal(number, bits)));
  }
  return circuit.all(std::move(tests));
}

// It follows the line with a state for each number of runs finished and length of the run under
// way. A blank after the end finishes the last run.
Literal runs_gate(Circuit& circuit, const Literals& filled, std::span<const Bits> lengths) {
  Arithmetic arithmetic(circuit);
  std::vector<Literals> states(lengths.size() + 1, {Circuit::kFalse});
  states[0][0] = Circuit::kTrue;
  for (std::size_t at = 0; at <= filled.size(); ++at) {
    const Literal here = at < filled.size() ? filled[at] : Circuit::kFalse;
    Literals between;  // The ways to be between runs, with this many finished.
    for (std::size_t done = 0; done < states.size(); ++done) {
      between.push_back(states[done][0]);
      Literals next{circuit.both(-here, circuit.any(std::exchange(between, {})))};
      for (std::size_t length = 0; done < lengths.size() && length < states[done].size();
           ++length) {
        const Literal state = states[done][length];
        const Literal fits = arithmetic.at_most(constant_bits(length + 1), lengths[done]);
        next.push_back(circuit.all({state, here, fits}));
        if (length == 0) continue;
        between.push_back(
            circuit.both(state, arithmetic.equal(constant_bits(length), lengths[done])));
      }
      while (next.size() > 1 && next.back() == Circuit::kFalse) next.pop_back();
      states[done] = std::move(next);
    }
  }
  return states.back()[0];
}

// It spreads from the first member. Each pass, forwards and backwards in turn, goes at least one
// step.
Literal connected_gate(Circuit& circuit, const Literals& members, std::span<const Integer> edges) {
  const std::size_t size = members.size();
  std::vector<std::vector<std::size_t>> neighbours(size);
  for (std::size_t end = 0; end < edges.size(); ++end) {
    neighbours[edges[end].small()].push_back(edges[end ^ 1].small());
  }
  Literals reached;
  Literal any_before = Circuit::kFalse;
  for (const Literal member : members) {
    reached.push_back(circuit.both(member, -any_before));
    any_before = circuit.either(any_before, member);
  }
  for (std::size_t pass = 0; pass + 1 < size; ++pass) {
    for (std::size_t turn = 0; turn < size; ++turn) {
      const std::size_t at = pass % 2 == 0 ? turn : size - 1 - turn;
      Literals near{reached[at]};
      for (const std::size_t other : neighbours[at]) near.push_back(reached[other]);
      reached[at] = circuit.both(members[at], circuit.any(std::move(near)));
    }
  }
  for (std::size_t at = 0; at < size; ++at) reached[at] = circuit.either(reached[at], -members[at]);
  return circuit.all(std::move(reached));
}

Literal agree_gate(Circuit& circuit, const Literals& taken, std::span<const Integer> colours) {
  Literals rivals;
  std::map<Integer, Literals> by_colour;
  for (std::size_t at = 0; at < taken.size(); ++at) {
    (colours[at] == 0 ? rivals : by_colour[colours[at]]).push_back(taken[at]);
  }
  for (auto& [colour, literals] : by_colour) rivals.push_back(circuit.any(std::move(literals)));
  return circuit.at_most_one(rivals);
}

void require_count(Circuit& circuit, const Literals& literals, const Integer& fewest,
                   const Integer& most) {
  const bool needs_lower = fewest > 1, needs_upper = most != 1 && most < literals.size();
  if (fewest > 0) circuit.require_any(literals);
  if (most == 1) circuit.require_at_most_one(literals);
  if (!needs_lower && !needs_upper) return;
  Arithmetic arithmetic(circuit);
  const Bits count = arithmetic.sum(mapped(literals, truth_bits));
  if (needs_lower) circuit.require(arithmetic.at_most(constant_bits(fewest), count));
  if (needs_upper) circuit.require(arithmetic.at_most(count, constant_bits(most)));
}

}  // namespace pzl
