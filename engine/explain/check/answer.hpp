// Somebody's answer to a puzzle, in their own words, and what can be wrong with it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/model/part.hpp"
#include "engine/reasons/citation.hpp"

namespace pzl {

// It may be wrong in any way, and whatever it does not mention is open.
struct Answer {
  // Cells that bear one piece's name.
  struct Area {
    std::string piece;  // "" for cells that stay bare.
    std::vector<CellId> cells;
    bool one_copy = false;  // If not, it may hold any number of copies.
  };

  std::vector<std::optional<std::string>> values;  // Per unknown.
  std::vector<Area> areas;
  // What it lists as whole regions. Each ascends. For a cut, `values` has their borders too.
  std::vector<std::vector<CellId>> regions;
  // Cells whose values lie under the clues of a drawing. Any filling that the denials leave will
  // do.
  std::vector<SlotId> hidden;
  Part denials;
  std::vector<std::string> contradictions;  // Within a drawing, in words.
  bool asks = false;       // It has a `?`, so its author knows that it is not finished.
  bool says_none = false;  // All it says is that there is no solution.
};

struct Flaw {
  // What is broken. Its kind may also be "piece", "shape", "turning" or "count".
  Citation citation;
  std::string detail;         // How, with the values involved; raw.
  std::vector<SlotId> slots;  // Where.
};

// An answer in the model's terms, as far as it could be put into them.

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
