// Somebody's answer to a puzzle, in their own words, and what can be wrong with it.
#pragma once

#include <optional>
#include <string>
#include <vector>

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
  bool asks = false;       // It has a `?`, so its author knows that it is not finished.
  bool says_none = false;  // All it says is that there is no solution.
};

struct Flaw {
  // What is broken. Its kind may also be "piece", "shape", "turning" or "count".
  Citation citation;
  std::string detail;         // How, with the values involved; raw.
  std::vector<SlotId> slots;  // Where.
};

}  // namespace pzl
