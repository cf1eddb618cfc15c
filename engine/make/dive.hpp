// Depth-first search that takes the branches in a random order.
#pragma once

#include "base/hash.hpp"
#include "engine/explain/attempt.hpp"

namespace pzl {

// Starts afresh at growing intervals, and gives up after about `budget`. Throws Stopped on request.
Attempt dive_at_random(Search& search, const Part& part, Random& random, Work budget,
                       const Stop& stop);

}  // namespace pzl
