#include "engine/symmetry/symmetries.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/model/visible.hpp"
#include "engine/symmetry/group.hpp"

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

  std::shared_ptr<const PieceImages> under(MotionId motion, const Stop& stop) const {
    PieceImages images;
    for (PieceId piece(0); piece < model_.pieces.size(); ++piece.index) {
      stop.throw_if_requested();
      std::vector<std::uint32_t>& turned = images.orientations.emplace_back();
      // A piece that fits nowhere is in no solution, so it may as well keep its name.
      images.twins.push_back(placeable_[piece] ? twin(piece, motion, turned) : piece);
    }
    return std::make_shared<const PieceImages>(std::move(images));
  }

 private:
  PieceId twin(PieceId piece, MotionId motion, std::vector<std::uint32_t>& turned) const {
    const auto image_of = [&](const Shape& shape) { return moved(model_.lattice, motion, shape); };
    const std::vector<Shape>& shapes = model_.pieces[piece].orientations;
    const auto has_first = [first = image_of(shapes[0])](const auto& entry) {
      return std::ranges::binary_search(entry.first, first);
    };
    // One image shows that most pieces have no mirror twin.
    if (with_set_.size() <= shapes.size() && std::ranges::none_of(with_set_, has_first)) return {};
    std::vector<Shape> images = mapped(shapes, image_of), set;
    const std::vector<std::uint32_t> order = sorting_order(images);
    for (const std::uint32_t at : order) set.push_back(std::move(images[at]));
    const auto alike = with_set_.find(set);
    if (alike == with_set_.end() || rank_[piece] >= alike->second.size()) return {};
    turned = sorting_order(order);
    return alike->second[rank_[piece]];
  }

  const Model& model_;
  std::map<std::vector<Shape>, std::vector<PieceId>> with_set_;
  std::vector<std::size_t> rank_;
  std::vector<bool> placeable_;
};

// The slot that lies where `carry` takes the cells of this one.
template <class Carry>
SlotId carried_slot(const Model& model, SlotId slot, const Carry& carry) {
  if (!model.is_unknown(slot)) return model.cover_slot(carry(model.covered_cell(slot)));
  if (model.is_cell_value(slot)) return SlotId(carry(CellId(slot)));
  const PairSlots* pairs = model.pairs_with(slot);
  if (!pairs) return slot;
  const auto [a, b] = pairs->ends_of(slot);
  return pairs->find(carry(a), carry(b));
}

// Joins need no test: every motion keeps neighbours.
bool keeps_board(const Model& model, const Symmetry& symmetry) {
  for (std::size_t cell = 0; cell < model.cells.size(); ++cell) {
    const Cell &from = model.cells[cell], &to = model.cells[symmetry.image[cell]];
    if (from.optional != to.optional || from.colour != to.colour) return false;
  }
  return !has_visible_links(model) ||
         std::ranges::all_of(model.links.ends, [&](const PairSlots::Ends& ends) {
           return model.links.find(symmetry.image[ends[0]], symmetry.image[ends[1]]).valid();
         });
}

bool loses_a_needed_piece(const Model& model, const Symmetry& symmetry) {
  for (std::size_t piece = 0; piece < model.pieces.size(); ++piece) {
    if (!symmetry.pieces->twins[piece].valid() && model.pieces[piece].fewest > 0) return true;
  }
  return false;
}

// The placements of a piece in one orientation that begin on a cell. Only seams make several.
std::span<const Placement> placements_from(const Model& model, PieceId piece,
                                           std::uint32_t orientation, CellId first) {
  const std::tuple wanted(piece.index, orientation, first.index);
  const auto key = [&](const Placement& p) {
    return std::tuple(p.piece.index, p.orientation, model.placement_cells[p.first_cell].index);
  };
  const auto begin = std::ranges::lower_bound(model.placements, wanted, {}, key);
  return {begin, std::find_if(begin, model.placements.end(),
                              [&](const Placement& p) { return key(p) != wanted; })};
}

// Whether the motion takes the cells and values of one placement onto those of another.
bool lands_on(const Model& model, const CellMap& image, PlacementId from, PlacementId to) {
  const std::span<const CellId> cells = model.cells_of(from), targets = model.cells_of(to);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const auto target = std::ranges::lower_bound(targets, image[cells[i]]);
    if (target == targets.end() || *target != image[cells[i]] ||
        model.shape_of(to)[target - targets.begin()].put != model.shape_of(from)[i].put) {
      return false;
    }
  }
  return true;
}

// The board's motions that `up_to` allows, the identity first. Those that act alike are given once.
std::vector<Symmetry> distinct_motions(const Model& model, UpTo up_to, const Stop& stop) {
  const Twins twins(model);
  std::vector<std::shared_ptr<const PieceImages>> piece_images(model.lattice.motion_count());
  std::set<std::vector<std::uint32_t>> actions;
  std::vector<Symmetry> found;
  for (const auto& [motion, image] : model.region().motions(stop)) {
    const bool mirror = model.lattice.is_mirror(motion);
    if (mirror && up_to == UpTo::Rotation) continue;
    // Turning the pieces costs far more than this test. Only wraps make the motions many.
    if (model.wraps.empty() && !keeps_board(model, {.image = image})) continue;
    if (!piece_images[motion]) piece_images[motion] = twins.under(motion, stop);
    Symmetry symmetry{mirror, motion == 0, false, image, piece_images[motion]};
    // Shifts come before turns, and turns before mirrors, so the plainest is kept.
    if (actions.insert(action_of(symmetry)).second) found.push_back(std::move(symmetry));
  }
  return found;
}

}  // namespace

SlotId Symmetry::move(const Model& model, SlotId slot) const {
  return carried_slot(model, slot, [&](CellId cell) { return image[cell]; });
}

PlacementId Symmetry::move(const Model& model, PlacementId placement) const {
  const Placement& from = model.placements[placement];
  const PieceId twin = pieces->twins[from.piece];
  if (!twin.valid()) return {};
  CellId first;
  for (const CellId cell : model.cells_of(placement)) first = std::min(first, image[cell]);
  const std::vector<std::uint32_t>& turned = pieces->orientations[from.piece];
  // Across a seam, another orientation may stand for the same cells and values.
  for (std::size_t tried = 0; tried < turned.size(); ++tried) {
    const std::uint32_t orientation = turned[(from.orientation + tried) % turned.size()];
    for (const Placement& candidate : placements_from(model, twin, orientation, first)) {
      const PlacementId id(&candidate - model.placements.data());
      if (model.wraps.empty() || lands_on(model, image, placement, id)) return id;
    }
  }
  return {};
}

SlotValue Symmetry::moved_value(const Model& model, const Assignment& assignment,
                                SlotId slot) const {
  const SlotId source = carried_slot(model, slot, [&](CellId cell) { return image.source(cell); });
  if (!source.valid()) return kOpen;
  const SlotValue value = assignment[source];
  if (model.is_unknown(slot) || value == kBare) return value;
  const PlacementId placement = move(model, PlacementId(value));
  return placement.valid() ? placement.index : kOpen;
}

std::vector<Symmetry> board_symmetries(const Model& model, UpTo up_to, const Stop& stop) {
  if (up_to == UpTo::None || model.cells.empty() || !model.fills_board()) return {};
  std::vector<Symmetry> all = distinct_motions(model, up_to, stop);
  all.erase(all.begin());
  const std::vector<bool> keeping = subgroup_passing(
      all, [&](const Symmetry& one) { return keeps_board(model, one); }, stop);
  std::vector<Symmetry> found;
  for (std::size_t at = 0; at < all.size(); ++at) {
    if (keeping[at] && !loses_a_needed_piece(model, all[at])) found.push_back(std::move(all[at]));
  }
  return found;
}

Motions all_of(const std::vector<Symmetry>& symmetries) {
  return mapped(symmetries, [](const Symmetry& symmetry) { return &symmetry; });
}

Motions respected_of(const std::vector<Symmetry>& symmetries) {
  return filtered(all_of(symmetries), [](const Symmetry* one) { return one->respected; });
}

}  // namespace pzl
