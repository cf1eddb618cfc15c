// What the pieces ask of a matrix: their copies, and the cells that they leave bare.
#pragma once

#include "engine/cover/compile/draft.hpp"

namespace pzl {

// Marks each placement with its piece's item, where the count of copies is not implied.
void add_piece_items(Draft& draft);

// Drops the placements that put a value which has been dropped.
void drop_unfit_placements(Draft& draft);

}  // namespace pzl
