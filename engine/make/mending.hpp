// In some genres nearly every solution has a twin that all its givens fit. But the two differ only
// here and there, so picking afresh just there soon leads to one that has none, as in Moser and
// Tardos's resampling.
#pragma once

#include <optional>

#include "base/hash.hpp"
#include "engine/solve/solve.hpp"

namespace pzl {

// A third solution, which is like the first except near one place where the two differ. Nothing if
// they differ only off the board, or no third turns up. Throws Stopped on request.
std::optional<Assignment> mended(Compiled& puzzle, SolveOptions options, const Assignment& solution,
                                 const Assignment& twin, Random& random);

}  // namespace pzl
