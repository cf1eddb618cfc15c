#include "engine/make/mending.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "engine/make/random_solution.hpp"

namespace pzl {
namespace {

// Not valid for a `var` or a helper.
CellId home_cell(const Model& model, SlotId slot) {
  return model.is_helper(slot) ? CellId() : model.cells_under(slot)[0];
}

std::int64_t king_moves(Point a, Point b) {
  return std::max({std::abs(a.x - b.x), std::abs(a.y - b.y), std::abs(a.z - b.z)});
}

}  // namespace

std::optional<Assignment> mended(Compiled& puzzle, SolveOptions options, const Assignment& solution,
                                 const Assignment& twin, Random& random) {
  const Model& model = puzzle.model();
  const std::vector<SlotId> on_board = indices_where<SlotId>(
      solution.size(), [&](SlotId slot) { return home_cell(model, slot).valid(); });
  const auto differences = [&](const Assignment& one, const Assignment& other) {
    return filtered(on_board, [&](SlotId slot) { return one[slot] != other[slot]; });
  };
  const auto point_of = [&](SlotId slot) { return model.cells[home_cell(model, slot)].at; };
  const std::vector<SlotId> faults = differences(solution, twin);
  if (faults.empty()) return std::nullopt;
  const Point centre = point_of(faults[random.below(faults.size())]);
  for (std::int64_t reach = 1;; reach += 1 + reach / 4) {
    options.forced.clear();
    for (const SlotId slot : on_board) {
      if (king_moves(point_of(slot), centre) > reach)
        options.forced.push_back({slot, solution[slot]});
    }
    std::optional<Assignment> third = RandomSolutions(puzzle, options).pick(random.next());
    if (third && !differences(*third, solution).empty() && !differences(*third, twin).empty())
      return third;
    if (options.forced.empty()) return std::nullopt;
  }
}

}  // namespace pzl
