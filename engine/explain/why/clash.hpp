// Shrinks a set of rules that cannot all hold until every member matters.
#pragma once

#include <vector>

#include "engine/solve/solve.hpp"

namespace pzl {

// Rules and givens that leave no solution, even with every other rule dropped. The board, the
// values, the tiles and the pieces always count, so a clash may have no members at all.
struct Clash {
  std::vector<RuleId> rules;  // Ascending.
  // Dropping any one member gives a solution. False only if the work was stopped.
  bool minimal = true;
};

// `suspects` must clash.
Clash minimal_clash(Compiled& puzzle, std::vector<RuleId> suspects, const SolveOptions& options);

}  // namespace pzl
