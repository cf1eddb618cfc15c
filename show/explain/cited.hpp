// Where on the board a reason lies.
#pragma once

#include <span>

#include "engine/model/checker.hpp"
#include "show/draw/overlay.hpp"

namespace pzl {

// What it reads, unless that is most of the puzzle, and its clue. A rule on the size of a region
// lies on the cell that it names; one on a tile, where the position has that tile.
Cited cited_by(const Model& model, Reason reason, const Assignment& position);
// The same for a rule that reads these slots.
Cited cited_slots(const Model& model, std::span<const SlotId> slots);

}  // namespace pzl
