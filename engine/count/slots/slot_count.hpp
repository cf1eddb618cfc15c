// A layered count (frontier-based search). It fills the slots in one fixed order, a whole depth at
// a time, and keeps each state that the future depends on once, with the number of ways to reach
// it. Where the rules allow, a second front starts from the far end and the two meet in the middle.
//
//   options     what each slot may hold
//   rules/      each rule as an automaton with small states (tracker.hpp)
//   graphs/     the same for links and regions
//   plan        the order, and each open rule's bits in a state's key
//   front       the count from one end: its layer of states, and the step past each slot
#pragma once

#include "engine/normal/problem.hpp"
#include "engine/search/counter.hpp"

namespace pzl {

// The arguments must outlive it.
std::unique_ptr<Counter> make_slot_counter(const Problem& problem, const Part& part,
                                           const CountLimits& limits);

}  // namespace pzl
