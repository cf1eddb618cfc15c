// The short searches that explanations are built from. All of them throw Stopped on request.
#pragma once

#include <optional>
#include <vector>

#include "engine/solve/solve.hpp"

namespace pzl {

// At most `most` solutions, each in a class of its own.
std::vector<Assignment> first_solutions(Compiled& puzzle, SolveOptions options, std::size_t most);

struct Attempt {
  std::optional<Assignment> solution;
  bool gave_up = false;

  bool is_none() const { return !solution && !gave_up; }
};

inline constexpr Work kNoBudget = UINT64_MAX;

// Looks for any solution, symmetry aside, and gives up after about `budget`.
Attempt attempt_to_solve(Compiled& puzzle, SolveOptions options, Work budget = kNoBudget);

}  // namespace pzl
