#include "engine/symmetry/symmetries.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/lists.hpp"
#include "base/mapped.hpp"

namespace pzl {
namespace {

// Finds the piece that a motion turns each piece into.
class Twins {
 public:
  explicit Twins(const Model& model)
      : model_(model), rank_(model.pieces.size()), placeable_(model.pieces.size()) {
    for (const Placement& placement : model.placements) placeable_[placement.piece] = true;
    for (PieceId piece(0); piece < model.pieces.size(); ++piece.index) {
      std::vector<PieceId>& alike = with_set_[model.pieces[piece].orientations];
      rank_[piece] = alike.size();
      alike.push_back(piece);
    }
  }

  void fill(MotionId motion, Symmetry& symmetry, const Stop& stop) const {
    for (PieceId piece(0); piece < model_.pieces.size(); ++piece.index) {
      stop.throw_if_requested();
      std::vector<std::uint32_t>& turned = symmetry.orientations.emplace_back();
      // A piece that fits nowhere is in no solution, so it may as well keep its name.
      symmetry.pieces.push_back(placeable_[piece] ? twin(piece, motion, turned) : piece);
    }
  }

 private:
  PieceId twin(PieceId piece, MotionId motion, std::vector<std::uint32_t>& turned) const {
    const auto image_of = [&](const Shape& shape) { return moved(model_.lattice, motion, shape); };
    const std::vector<Shape> images = mapped(model_.pieces[piece].orientations, image_of);
    std::vector<Shape> set = images;
    std::sort(set.begin(), set.end());
    const auto alike = with_set_.find(set);
    if (alike == with_set_.end() || rank_[piece] >= alike->second.size()) return {};
    for (const Shape& image : images) {
      const auto at = std::lower_bound(set.begin(), set.end(), image);
      turned.push_back(static_cast<std::uint32_t>(at - set.begin()));
    }
    return alike->second[rank_[piece]];
  }

  const Model& model_;
  std::map<std::vector<Shape>, std::vector<PieceId>> with_set_;
  std::vector<std::size_t> rank_;
  std::vector<bool> placeable_;
};

bool keeps_kinds_of_cells(const Model& model, const std::vector<CellId>& image) {
  for (std::size_t cell = 0; cell < image.size(); ++cell) {
    const Cell &from = model.cells[cell], &to = model.cells[image[cell]];
    if (from.optional != to.optional || from.colour != to.colour) return false;
  }
  return true;
}

bool loses_a_needed_piece(const Model& model, const Symmetry& symmetry) {
  for (std::size_t piece = 0; piece < model.pieces.size(); ++piece) {
    if (!symmetry.pieces[piece].valid() && model.pieces[piece].fewest > 0) return true;
  }
  return false;
}

}  // namespace

PlacementId Symmetry::move(const Model& model, PlacementId placement) const {
  const Placement& from = model.placements[placement];
  if (!pieces[from.piece].valid()) return {};
  std::uint32_t first = CellId::kNone;
  for (const CellId cell : model.cells_of(placement)) first = std::min(first, image[cell].index);
  const auto wanted =
      std::tuple(pieces[from.piece].index, orientations[from.piece][from.orientation], first);
  const auto at = std::ranges::lower_bound(model.placements, wanted, {}, [&](const Placement& p) {
    return std::tuple(p.piece.index, p.orientation, model.placement_cells[p.first_cell].index);
  });
  return PlacementId(at - model.placements.begin());
}

SlotValue Symmetry::moved_value(const Model& model, const Assignment& assignment,
                                SlotId slot) const {
  if (model.is_unknown(slot)) {
    const bool on_board = model.has_values() && slot < model.cells.size();
    return assignment[on_board ? source[slot].index : slot.index];
  }
  const SlotValue cover = assignment[model.cover_slot(source[model.covered_cell(slot)])];
  if (cover == kBare) return kBare;
  const PlacementId placement = move(model, PlacementId(cover));
  return placement.valid() ? placement.index : kOpen;
}

std::vector<Symmetry> board_symmetries(const Model& model, UpTo up_to, const Stop& stop) {
  if (up_to == UpTo::None || model.cells.empty() || !(model.has_values() || model.has_pieces())) {
    return {};
  }
  const Twins twins(model);
  std::vector<Symmetry> found;
  for (RegionMotion& motion : model.region().motions()) {
    Symmetry symmetry{.mirror = model.lattice.is_mirror(motion.motion)};
    if (symmetry.mirror && up_to == UpTo::Rotation) continue;
    if (!keeps_kinds_of_cells(model, motion.image)) continue;
    symmetry.image = std::move(motion.image);
    twins.fill(motion.motion, symmetry, stop);
    if (loses_a_needed_piece(model, symmetry)) continue;
    const auto alike = std::ranges::find_if(found, [&](const Symmetry& other) {
      return other.image == symmetry.image && other.pieces == symmetry.pieces;
    });
    if (alike != found.end()) {
      alike->mirror = alike->mirror && symmetry.mirror;
      continue;
    }
    symmetry.source.resize(symmetry.image.size());
    for (CellId cell(0); cell < symmetry.image.size(); ++cell.index) {
      symmetry.source[symmetry.image[cell]] = cell;
    }
    found.push_back(std::move(symmetry));
  }
  found.erase(found.begin());
  return found;
}

Motions all_of(const std::vector<Symmetry>& symmetries) {
  return mapped(symmetries, [](const Symmetry& symmetry) { return &symmetry; });
}

Motions respected_of(const std::vector<Symmetry>& symmetries) {
  return filtered(all_of(symmetries), [](const Symmetry* one) { return one->respected; });
}

}  // namespace pzl
