// The exact-cover family: one compiler, and two searches over its matrix.
#pragma once

#include <cmath>
#include <memory>

#include "engine/cover/matrix.hpp"
#include "engine/search/search.hpp"

namespace pzl {

// Takes every problem. Throws OverBudget once its tables and chains have taken more than `budget`.
Matrix compile_cover(const Problem& problem, const Stop& stop = Stop::never(),
                     Work budget = UINT64_MAX);

// Whether the problem is exact cover by nature: one option per placement or value, with no tables,
// chains or checks. It costs no more than reading the problem.
bool is_natural_cover(const Problem& problem);

// The problem and the matrix must outlive these engines.
std::unique_ptr<Engine> make_dancing_links(const Problem& problem, const Matrix& matrix);
// Throws Refusal if the environment variable PZL_SIMD names no instruction set. The tree is
// dense if the matrix has an appeal of `dense_from` for that: see bitset/dense/dense_tree.hpp.
std::unique_ptr<Engine> make_bitset(const Problem& problem, const Matrix& matrix,
                                    double dense_from = HUGE_VAL);

}  // namespace pzl
