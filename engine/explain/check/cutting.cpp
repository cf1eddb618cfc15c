#include <algorithm>

#include "engine/explain/attempt.hpp"
#include "engine/explain/check/areas.hpp"

namespace pzl {
namespace {

// The area as a packing puzzle of its own, whose placement i stands for `placements[i]`.
Model area_puzzle(const Model& model, std::span<const CellId> cells,
                  std::span<const PlacementId> placements) {
  Model area;
  area.lattice = model.lattice;
  area.wraps = model.wraps;
  for (const CellId cell : cells) area.cells.push_back({model.cells[cell].at});

  Piece& piece = area.pieces.emplace_back(model.pieces[model.placements[placements[0]].piece]);
  piece.name = TextId(area.texts.size());
  area.texts.emplace_back("copy");
  piece.fewest = 0;
  piece.most = Piece::kAny;
  piece.span = {};
  piece.seam_shapes.clear();
  for (Shape& shape : piece.orientations) shape = without_puts(std::move(shape));

  for (const PlacementId id : placements) {
    area.placements.push_back(
        {PieceId(0), model.placements[id].orientation, area.placement_cells.size()});
    for (const CellId cell : model.cells_of(id)) {
      area.placement_cells.emplace_back(std::ranges::lower_bound(cells, cell) - cells.begin());
    }
  }
  return area;
}

}  // namespace

Shape without_puts(Shape shape) {
  for (ShapeCell& cell : shape) cell.put = ShapeCell::kNoValue;
  return shape;
}

std::vector<std::vector<PlacementId>> ways_to_cut(const Model& model, std::span<const CellId> cells,
                                                  std::span<const PlacementId> placements,
                                                  const Stop& stop) {
  std::vector<std::vector<PlacementId>> ways;
  if (model.cells_of(placements[0]).size() == cells.size()) {
    for (std::size_t i = 0; i < 2 && i < placements.size(); ++i) ways.push_back({placements[i]});
    return ways;
  }
  const Model area = area_puzzle(model, cells, placements);
  Compiled puzzle(area, stop);
  for (const Assignment& cut : first_solutions(puzzle, {}, 2)) {
    std::vector<PlacementId>& way = ways.emplace_back();
    for (const PlacementId copy : placements_in(area, cut)) way.push_back(placements[copy]);
  }
  return ways;
}

std::vector<std::vector<CellId>> connected_groups(const Lattice& lattice, std::vector<Point> points,
                                                  std::vector<Point> wraps) {
  std::vector<bool> seen(points.size());
  const Region region(lattice, std::move(points), std::move(wraps));
  std::vector<std::vector<CellId>> groups;
  for (std::size_t first = 0; first < seen.size(); ++first) {
    if (seen[first]) continue;
    seen[first] = true;
    std::vector<CellId>& group = groups.emplace_back(1, CellId(first));
    for (std::size_t next = 0; next < group.size(); ++next) {
      for (const CellId neighbour : region.neighbours(group[next])) {
        if (!seen[neighbour]) group.push_back(neighbour);
        seen[neighbour] = true;
      }
    }
    std::ranges::sort(group);
  }
  return groups;
}

}  // namespace pzl
