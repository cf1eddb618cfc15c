// The plain reasons that concern the pieces and the board alone.
#pragma once

#include "engine/reasons/plain_reason.hpp"

namespace pzl {

std::optional<PlainReason> plain_packing_reason(const Model& model, const Stop& stop);

}  // namespace pzl
