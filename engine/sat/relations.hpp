// The operations that are more than arithmetic, as gates. Each means what its Op does.
#pragma once

#include <span>

#include "engine/sat/arithmetic.hpp"

namespace pzl {

// `high` bounds the number.
Literal prime_gate(Circuit& circuit, const Bits& number, const Integer& high);
Literal runs_gate(Circuit& circuit, const Literals& filled, std::span<const Bits> lengths);
Literal connected_gate(Circuit& circuit, const Literals& members, std::span<const Integer> edges);
Literal agree_gate(Circuit& circuit, const Literals& taken, std::span<const Integer> colours);

}  // namespace pzl
