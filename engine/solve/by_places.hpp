#pragma once

#include "engine/solve/query.hpp"

namespace pzl {

// Counts a puzzle of tiles by where each may lie; see normal/places.hpp. Nothing if it is not of
// that kind, or a motion does not carry each tile's places onto each other. Throws Stopped.
std::optional<Outcome> count_by_places(Compiled& puzzle, Query& query);

}  // namespace pzl
