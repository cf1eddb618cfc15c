// An answer in the model's terms, as far as it could be put into them.
#pragma once

#include <vector>

#include "engine/explain/check/answer.hpp"
#include "engine/model/part.hpp"

namespace pzl {

struct Position {
  Assignment slots;  // kOpen where the answer says nothing, too little or something impossible.
  // A cell's piece may be known when its placement is not. These rule out the placements that
  // disagree with the answer.
  Part denials;
  // One way to cut up each area that can be cut into copies in several.
  std::vector<PlacementId> sample_cut;
  std::vector<Flaw> flaws;

  // Covers the placement's cells, and fills those that are open with what it puts there.
  void lay(const Model& model, PlacementId placement) {
    const std::span<const CellId> cells = model.cells_of(placement);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      slots[model.cover_slot(cells[i])] = placement;
      const std::uint32_t put = model.shape_of(placement)[i].put;
      if (put != ShapeCell::kNoValue && slots[cells[i]] == kOpen) slots[cells[i]] = put;
    }
  }
};

}  // namespace pzl
