#include "engine/model/grid.hpp"

#include <numeric>

namespace pzl {

std::size_t Grid::size() const {
  return std::accumulate(lengths.begin(), lengths.end(), std::size_t{1}, std::multiplies());
}

Grid Grid::operator[](std::size_t index) const {
  const Grid first_entry{first, lengths.subspan(1)};
  return {SlotId(first + index * first_entry.size()), first_entry.lengths};
}

std::string subscripts_of(Grid grid, SlotId slot, std::string_view between) {
  std::string text;
  while (grid.is_list()) {
    const std::size_t index = (slot - grid.first) / grid[0].size();
    text.append(text.empty() ? "[" : between).append(std::to_string(index));
    grid = grid[index];
  }
  return text.empty() ? text : text + ']';
}

std::optional<Grid> subscripted(Grid grid, std::string_view subscripts) {
  while (!subscripts.empty()) {
    const std::size_t end = subscripts.find(']');
    if (!grid.is_list() || subscripts[0] != '[' || end == subscripts.npos) return std::nullopt;
    const Integer index = Integer::parse(subscripts.substr(1, end - 1)).value_or(-1);
    if (index < 0 || index >= grid.lengths[0]) return std::nullopt;
    grid = grid[index.small()];
    subscripts.remove_prefix(end + 1);
  }
  return grid;
}

}  // namespace pzl
