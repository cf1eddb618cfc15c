// Where a person's position stands: fit to go on from, or wrong, and then which entries clash.
#pragma once

#include <string>
#include <vector>

#include "engine/explain/check/answer.hpp"
#include "engine/solve/solve.hpp"

namespace pzl {

// One thing that a person has put down, in their words.
struct PositionEntry {
  SlotId slot;
  // A value or a piece's name, which the puzzle may not have; "" on a cell that stays bare.
  std::string holds;
  std::vector<CellId> cells;  // Of a piece: the slot's cell, and the others of the same copy.
  bool is_hidden = false;     // It lies under a clue, which shows only what it is not.
  Part choices;
};

struct Footing {
  enum class Verdict { Sound, Wrong, NoSolution };

  Verdict verdict = Verdict::Sound;
  Position position;
  Part entries;  // The position, as a Path takes it.

  // If it is wrong: no solution agrees with all of these, but one does if any is dropped. There are
  // none if the answer only contradicts itself.
  std::vector<PositionEntry> clash;
  bool is_minimal = true;  // False only if the work was stopped.
};

// The two are one text, read with its blanks as meant and as open. The first counts if a solution
// agrees with it. The puzzle has no objective. Throws Stopped if it has no verdict by then.
Footing footing_of(Compiled& puzzle, const SolveOptions& options, const Answer& as_whole,
                   const Answer& as_begun);

}  // namespace pzl
