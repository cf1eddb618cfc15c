// Counts the solutions of a matrix without visiting them.
//
// The items are dealt with in an order that keeps the frontier short. Partial solutions that leave
// the frontier alike have the same future, so they are merged into one state with a count.
#pragma once

#include "engine/cover/decisions.hpp"
#include "engine/cover/matrix.hpp"
#include "engine/search/search.hpp"

namespace pzl {

// As Engine::count_cached, on one thread. It gives up at once on a matrix with checks.
CachedCount count_by_frontier(const Matrix& matrix, const Restriction& restriction,
                              const CacheLimits& limits);

}  // namespace pzl
