// The truth values that are more than arithmetic. Each means what its Op does.
#pragma once

#include "engine/normal/automata.hpp"
#include "engine/sat/sums.hpp"

namespace pzl::sat {

// `high` bounds the number.
Literal prime_gate(Circuit& circuit, const Bits& number, const Integer& high);
Literal runs_gate(Circuit& circuit, const Literals& filled, std::span<const Bits> lengths);
// For constant lengths.
Literal runs_gate(Circuit& circuit, const Literals& filled, const RunsAutomaton& runs);
Literal agree_gate(Circuit& circuit, const Literals& taken, std::span<const Integer> colours);

void post_table(Numbers& numbers, std::span<Number* const> x, std::span<const Integer> rows,
                Guards guards);
void post_distinct(Sums& sums, std::span<Number* const> x, Guards guards);

}  // namespace pzl::sat
