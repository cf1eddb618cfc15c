#pragma once

#include <vector>

#include "engine/model/model.hpp"

namespace pzl {

// "This cell holds 3", "this piece lies here", "this cell stays bare", or the denial of one.
// On a cover slot, a placement is always one that covers that cell.
struct Choice {
  SlotId slot;
  SlotValue value = 0;
  bool denied = false;

  friend auto operator<=>(const Choice&, const Choice&) = default;
};

// The solutions that agree with all of these choices, which may repeat or contradict each other.
using Part = std::vector<Choice>;

}  // namespace pzl
