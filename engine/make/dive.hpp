// Depth-first search that takes the branches in a random order.
#pragma once

#include "base/hash.hpp"
#include "engine/explain/attempt.hpp"

namespace pzl {

// Which of the `count` values that a slot may still hold is tried, by its place among them.
std::size_t draw_value(const Model& model, SlotId slot, std::size_t count, Random& random);

// From the cursor. After `patience` dead ends that bring it no deeper, it drops its last guesses,
// twice as many each time, and gives up when none is left or the search's work reaches the
// deadline. Throws Stopped on request.
Attempt dive(const Compiled& puzzle, Search& search, std::uint64_t patience, Work deadline,
             Random& random);

}  // namespace pzl
