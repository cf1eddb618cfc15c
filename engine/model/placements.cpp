#include "engine/model/placements.hpp"

#include <algorithm>

#include "base/mapped.hpp"

namespace pzl {

PieceLayer::PieceLayer(Model& model, PieceId piece, const Region& board, const Stop& stop)
    : model_(model), id_(piece), piece_(model.pieces[piece]), board_(board), stop_(stop) {
  piece_.seam_shapes.clear();
}

void PieceLayer::lay(std::uint32_t orientation, const Visit& visit) {
  const Shape& shape = piece_.orientations[orientation];
  if (!board_.wraps()) {
    const auto pass_on = [&](std::span<const CellId> cells) { visit({id_, orientation}, cells); };
    return board_.for_each_fit(shape, pass_on, stop_);
  }
  std::vector<Cover> covers;
  const auto gather = [&](std::span<const CellId> cells) {
    Cover cover(cells.size());
    for (std::size_t i = 0; i < cells.size(); ++i) cover[i] = {cells[i], shape[i].put};
    std::sort(cover.begin(), cover.end());
    // Of placements with the same cells and values, one that crosses no seam is kept if there is
    // one.
    if (crosses_seam(shape, cells) &&
        (std::ranges::binary_search(piece_.orientations,
                                    normalised(model_.lattice, as_it_lies(cover))) ||
         !across_seams_.insert(cover).second)) {
      return;
    }
    covers.push_back(std::move(cover));
  };
  board_.for_each_fit(shape, gather, stop_);
  std::sort(covers.begin(), covers.end());
  for (const Cover& cover : covers) {
    visit({id_, orientation, 0, seam_shape_for(shape, cover)},
          mapped(cover, &Cover::value_type::first));
  }
}

bool PieceLayer::crosses_seam(const Shape& shape, std::span<const CellId> cells) const {
  const Point shift = model_.cells[cells[0]].at - shape[0].at;
  for (std::size_t i = 1; i < cells.size(); ++i) {
    if (model_.cells[cells[i]].at != shape[i].at + shift) return true;
  }
  return false;
}

Shape PieceLayer::as_it_lies(const Cover& cover) const {
  return mapped(cover, [&](const auto& one) {
    return ShapeCell{model_.cells[one.first].at, one.second};
  });
}

std::uint32_t PieceLayer::seam_shape_for(const Shape& orientation, const Cover& cover) {
  std::vector<std::uint32_t> puts = mapped(cover, &Cover::value_type::second);
  if (std::ranges::equal(puts, orientation, {}, {}, &ShapeCell::put)) return 0;
  const auto next = static_cast<std::uint32_t>(seam_shapes_.size() + 1);
  const auto [entry, is_new] = seam_shapes_.try_emplace(std::move(puts), next);
  if (is_new) piece_.seam_shapes.push_back(as_it_lies(cover));
  return entry->second;
}

void add_placement(Model& model, Placement placement, std::span<const CellId> cells) {
  placement.first_cell = model.placement_cells.size();
  model.placements.push_back(placement);
  model.placement_cells.insert(model.placement_cells.end(), cells.begin(), cells.end());
}

}  // namespace pzl
