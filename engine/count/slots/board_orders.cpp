// The cells are taken in turn, each with its own slots and then its links that are still open.
#include "engine/count/slots/board_orders.hpp"

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/normal/order/vertex_order.hpp"

namespace pzl::layered {
namespace {

std::vector<std::uint32_t> cells_along(const Model& model, std::size_t axis) {
  return sorting_order(mapped(model.cells, [&](const Cell& cell) {
    const auto [x, y, z] = cell.at;
    return std::array{std::tuple(x, y, z), std::tuple(y, x, z), std::tuple(z, y, x),
                      std::tuple(x, z, y), std::tuple(y, z, x), std::tuple(z, x, y)}[axis];
  }));
}

std::vector<SlotId> slots_along(const std::vector<std::uint32_t>& cells,
                                const std::vector<PairSlots::Ends>& ends) {
  const std::vector<std::uint32_t> turns = sorting_order(cells);
  const auto times = mapped(ends, [&](const PairSlots::Ends& pair) {
    if (!pair[0].valid()) return std::pair(0U, 0U);
    return std::pair<unsigned, unsigned>(std::minmax(turns[pair[0]], turns[pair[1]]));
  });
  return mapped(sorting_order(times), [](std::uint32_t index) { return SlotId(index); });
}

}  // namespace

std::vector<std::vector<SlotId>> board_orders(const Model& model, const std::vector<SlotId>& slots,
                                              Meter& meter) {
  const auto ends = mapped(slots, [&](SlotId slot) { return model.cells_under(slot); });
  std::vector<VertexPair> links;
  for (const auto& [a, b] : ends) {
    if (a != b) links.push_back({a, b});
  }
  const auto is_off_board = [](const PairSlots::Ends& pair) { return !pair[0].valid(); };
  if (links.empty() && std::ranges::any_of(ends, is_off_board)) return {};

  const bool is_flat = std::ranges::all_of(
      model.cells, [&](const Cell& cell) { return cell.at.z == model.cells[0].at.z; });
  std::vector<std::vector<SlotId>> orders;
  for (std::size_t axis = 0; axis < (links.empty() || is_flat ? 2 : 6); ++axis)
    orders.push_back(slots_along(cells_along(model, axis), ends));
  if (links.empty()) return orders;
  const auto spend = [&](std::uint64_t work) { meter.spend(work); };
  if (const auto cells = narrow_vertex_order(model.cells.size(), links, spend))
    orders.push_back(slots_along(*cells, ends));
  return orders;
}

}  // namespace pzl::layered
