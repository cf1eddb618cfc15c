// Says how a rule is broken, with the values that break it.
#pragma once

#include <string>

#include "engine/reasons/known_values.hpp"

namespace pzl {

// "number([B, C, D]) is 398, which leaves remainder 6 when divided by 7". The rule is known to be
// false. The text is raw.
std::string breach_text(const Model& model, const KnownValues& known, NodeId rule);

}  // namespace pzl
