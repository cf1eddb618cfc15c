// Why a puzzle has no solution, just one, or several.
#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "engine/solve/solve.hpp"

namespace pzl {

// Shrinks a set of rules that cannot all hold until every member matters.

// Rules and givens that leave no solution, even with every other rule dropped. The board, the
// values, the tiles and the pieces always count, so a clash may have no members at all.
struct Clash {
  std::vector<RuleId> rules;  // Ascending.
  // Dropping any one member gives a solution. False only if the work was stopped.
  bool minimal = true;
};

// `suspects` must clash.
Clash minimal_clash(Compiled& puzzle, std::vector<RuleId> suspects, const SolveOptions& options);

// Which givens a puzzle with one solution could do without.

struct SpareGivens {
  std::size_t givens = 0;        // How many the puzzle has.
  std::vector<RuleId> alone;     // Without any one of these, there is still just one solution.
  std::vector<RuleId> together;  // These can all go at once, and then no other can.
  bool complete = true;          // If the work was stopped, both lists may be short.
};

// The model has one solution under `options.up_to`.
SpareGivens spare_givens(Compiled& puzzle, const SolveOptions& options);

// There would be a solution if pieces could be turned this freely.
struct TurningCure {
  Turning turning = Turning::Reversible;
  std::vector<PieceId> pieces;  // Those that make use of it in one such solution.
};

struct NoSolution {
  std::optional<PlainReason> plain;
  Clash clash;
  std::optional<TurningCure> cure;
  bool complete = true;  // False if the work was stopped.
};

struct OneSolution {
  Assignment solution;
  SpareGivens spare;
};

// They are in different classes.
struct TwoSolutions {
  Assignment first, second;
  std::vector<bool> differ;  // Per slot.
};

using Diagnosis = std::variant<NoSolution, OneSolution, TwoSolutions>;

// Throws Stopped if it is stopped before it knows which of the three holds.
Diagnosis diagnose(Compiled& puzzle, const SolveOptions& options);

}  // namespace pzl
