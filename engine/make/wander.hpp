// From one solution to a random one, by random demands.
#pragma once

#include "base/hash.hpp"
#include "engine/solve/solve.hpp"

namespace pzl {

// Asks for a random value in one visible slot after another, and holds on to each demand that a
// solution meets. It gives up on those that take much more than `price`. Throws Stopped on request.
Assignment wander(const Compiled& puzzle, const SolveOptions& options, Assignment solution,
                  Random& random, Work price);

}  // namespace pzl
