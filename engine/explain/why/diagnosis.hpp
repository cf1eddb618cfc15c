// Why a puzzle has no solution, just one, or several.
#pragma once

#include <optional>
#include <variant>

#include "engine/explain/why/clash.hpp"
#include "engine/explain/why/spare_givens.hpp"
#include "engine/reasons/plain_reason.hpp"

namespace pzl {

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
