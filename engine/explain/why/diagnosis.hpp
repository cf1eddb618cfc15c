// Why a puzzle has no solution, just one, or several; or why none is better than its best.
#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "engine/explain/why/clash.hpp"

namespace pzl {

// Which givens a puzzle with one solution could do without.

struct SpareGivens {
  std::size_t givens = 0;        // How many the puzzle has.
  std::vector<RuleId> alone;     // Without any one of these, there is still just one solution.
  std::vector<RuleId> together;  // These can all go at once, and then no other can.
  bool complete = true;          // If the work was stopped, both lists may be short.
};

// `solution` is the model's only one under `options.up_to`.
SpareGivens spare_givens(Compiled& puzzle, const Assignment& solution, const SolveOptions& options);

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
  std::vector<bool> differ;  // Per slot. Never true for a helper.
};

struct BestSolution {
  Assignment solution;
  Integer value;
  // What forbids a better one. Nothing if the work was stopped before that was ruled out.
  std::optional<Clash> clash;
};

using Diagnosis = std::variant<NoSolution, OneSolution, TwoSolutions, BestSolution>;

// Throws Stopped if it is stopped before it knows which of them holds.
Diagnosis diagnose(Compiled& puzzle, const SolveOptions& options);

}  // namespace pzl
