// Which givens a puzzle with one solution could do without.
#pragma once

#include <vector>

#include "engine/solve/solve.hpp"

namespace pzl {

struct SpareGivens {
  std::size_t givens = 0;        // How many the puzzle has.
  std::vector<RuleId> alone;     // Without any one of these, there is still just one solution.
  std::vector<RuleId> together;  // These can all go at once, and then no other can.
  bool complete = true;          // If the work was stopped, both lists may be short.
};

// The model has one solution under `options.up_to`.
SpareGivens spare_givens(Compiled& puzzle, const SolveOptions& options);

}  // namespace pzl
