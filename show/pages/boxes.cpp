// What a printed puzzle shows of its rules: the givens, and boxes such as a sudoku's.
#include <algorithm>

#include "base/mapped.hpp"
#include "engine/model/drawing.hpp"
#include "engine/model/visible.hpp"
#include "engine/reasons/givens.hpp"
#include "show/pages/scene.hpp"

namespace pzl {
namespace {

using CellSet = std::vector<std::uint32_t>;

// The board cells among a node's operands, ascending.
CellSet operand_cells(const Model& model, NodeId node) {
  CellSet cells;
  for (const NodeId operand : model.graph.operands(node)) {
    if (model.graph.op(operand) != Op::Unknown) continue;
    const SlotId slot = leaf_slot(model, operand);
    if (slot < model.cells.size()) cells.push_back(slot);
  }
  std::ranges::sort(cells);
  return cells;
}

// Rows, columns and diagonals are not boxes. A box has a cell with a fellow beside it, and one with
// a fellow below it.
bool is_box(const Model& model, const CellSet& cells) {
  const auto has_step = [&](Point step) {
    return std::ranges::any_of(cells, [&](std::uint32_t cell) {
      return std::ranges::binary_search(cells, model.cells[cell].at + step, {},
                                        [&](std::uint32_t other) { return model.cells[other].at; });
    });
  };
  return has_step({1, 0}) && has_step({0, 1});
}

std::vector<CellSet> distinct_boxes(const Model& model) {
  std::vector<CellSet> boxes;
  for (const NodeId node : model.graph.cone(mapped(model.rules, &Rule::holds))) {
    if (model.graph.op(node) != Op::Distinct) continue;
    if (CellSet cells = operand_cells(model, node); is_box(model, cells)) {
      boxes.push_back(std::move(cells));
    }
  }
  std::ranges::stable_sort(boxes, std::greater(), &CellSet::size);
  return boxes;
}

}  // namespace

void add_givens_and_boxes(Scene& scene, const Model& model) {
  // A given stands out by its cell's label, which is the value if there is one.
  const bool labels_values = has_visible_values(model);
  for (const Rule& rule : model.rules) {
    if (const auto value = given_choice(model, rule); value && labels_values)
      scene.tiles[value->slot].given = true;
    if (const auto piece = given_piece(model, rule); piece && !labels_values)
      scene.tiles[piece->cell].given = true;
  }
  if (!labels_values || model.regions != Regions::None) return;
  // Boxes are shown only if they share out the whole board.
  std::vector<std::uint32_t> regions(scene.grid_size);
  std::uint32_t count = 0;
  std::vector<CellSet> boxes = distinct_boxes(model);
  for (const Drawing::Group& group : drawing_of(model).groups) {
    // What the file draws is not guessed at.
    if (group.look.style == Drawing::Style::Outline) return;
    CellSet cells = mapped(group.cells, [&](Point cell) { return scene.tile_at(cell); });
    std::ranges::sort(cells);
    std::erase(boxes, cells);
  }
  for (const CellSet& box : boxes) {
    if (std::ranges::any_of(box, [&](std::uint32_t cell) { return regions[cell] != 0; })) continue;
    ++count;
    for (const std::uint32_t cell : box) regions[cell] = count;
  }
  if (std::ranges::count(regions, 0U) > 0) return;
  for (std::size_t i = 0; i < regions.size(); ++i) scene.tiles[i].region = regions[i];
}

}  // namespace pzl
