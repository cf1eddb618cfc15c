// A `var` that is a list, or a list of lists to any depth, and the rows within it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/model/model.hpp"

namespace pzl {

// Slots that lie row by row. With no lengths, it is one slot.
struct Grid {
  SlotId first;
  std::span<const std::uint32_t> lengths;

  bool is_list() const { return !lengths.empty(); }
  std::size_t size() const;
  // An entry of a list.
  Grid operator[](std::size_t index) const;
};

inline Grid grid_of(const Variable& variable) { return {variable.first, variable.lengths}; }

// Where one of its slots lies: "[1][2]", with `between` in place of "][".
std::string subscripts_of(Grid grid, SlotId slot, std::string_view between = "][");
// The part that "[1][2]", "[1]" or "" picks. Nothing if there is none.
std::optional<Grid> subscripted(Grid grid, std::string_view subscripts);

// Appends nested brackets, and calls `append_slot(slot)` for each entry between them.
template <class AppendSlot>
void append_grid(std::string& text, Grid grid, std::string_view comma,
                 const AppendSlot& append_slot) {
  if (!grid.is_list()) return append_slot(grid.first);
  text += '[';
  for (std::uint32_t index = 0; index < grid.lengths[0]; ++index) {
    if (index > 0) text += comma;
    if (grid.lengths.size() == 1) {
      append_slot(SlotId(grid.first + index));
    } else {
      append_grid(text, grid[index], comma, append_slot);
    }
  }
  text += ']';
}

}  // namespace pzl
