// Shrinks a set of rules that cannot all hold until every member matters.
#pragma once

#include <vector>

#include "engine/solve/solve.hpp"

namespace pzl {

// Rules and givens that leave no solution, even with every other rule dropped. The board, the
// values, the tiles, the pieces and the cut into regions always count, so a clash may have no
// members at all.
struct Clash {
  std::vector<RuleId> rules;  // Ascending.
  // Dropping any one member gives a solution. False only if the work was stopped.
  bool minimal = true;
};

// A rule which says that an objective costs at most so much.
struct Premise {
  RuleId rule;
  Objective objective;
  Integer most_cost;
};

// The puzzle has no objective, and no solution that agrees with `options.forced`. Those choices
// always count too, and so does any premise; it is never a member.
Clash minimal_clash(Compiled& puzzle, const SolveOptions& options,
                    const Premise* premise = nullptr);

}  // namespace pzl
