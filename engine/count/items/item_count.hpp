// Counts the solutions of a matrix without visiting them.
//
// The items are dealt with in an order that keeps the frontier short. Partial solutions that leave
// the frontier alike have the same future, so they are merged into one state with a count.
#pragma once

#include "engine/cover/decisions.hpp"
#include "engine/cover/matrix.hpp"
#include "engine/search/counter.hpp"

namespace pzl {

// The matrix has no checks. It and the limits must outlive the counter.
std::unique_ptr<Counter> make_item_counter(const Matrix& matrix, const Restriction& restriction,
                                           const CountLimits& limits);

}  // namespace pzl
