#include <algorithm>
#include <numeric>

#include "engine/cover/compile/steps.hpp"

namespace pzl {
namespace {

// The cells that all the pieces together can cover: a multiple of `step` from `least` to `most`.
struct Volume {
  std::size_t least = 0, most = 0, step = 0;
};

std::size_t copies_that_fit(const Model& model, const Piece& piece) {
  return model.cells.size() / std::max<std::size_t>(piece.shape.size(), 1);
}

Volume volume_of_pieces(const Model& model) {
  Volume volume;
  for (const Piece& piece : model.pieces) {
    const std::size_t fit = copies_that_fit(model, piece);
    volume.least += std::min<std::size_t>(piece.fewest, fit + 1) * piece.shape.size();
    volume.most += std::min<std::size_t>(piece.most, fit) * piece.shape.size();
    if (piece.most > 0) volume.step = std::gcd(volume.step, piece.shape.size());
  }
  return volume;
}

// Returns whether any cell may still stay bare.
bool limit_bare_cells(Draft& draft) {
  const Model& model = draft.model();
  std::vector<AtomId> bare;
  for (CellId cell(0); cell < model.cells.size(); ++cell.index) {
    const AtomId atom = draft.atom(model.cover_slot(cell), kBare);
    if (draft.is_live(atom)) bare.push_back(atom);
  }
  const Volume volume = volume_of_pieces(model);
  const std::size_t cells = model.cells.size();
  const Item item{.reason = {Reason::Kind::Copies, 0}, .role = Item::Role::Bare};
  if (volume.least > cells || volume.most + bare.size() < cells ||
      (bare.empty() && volume.step > 0 && cells % volume.step != 0)) {
    draft.add_item(item);
    return !bare.empty();
  }
  const std::size_t most = cells - volume.least;
  if (most == 0) {
    for (const AtomId atom : bare) draft.drop(atom);
    return false;
  }
  // When few of many optional cells stay bare, the holes are best placed like one more piece. The
  // search can then branch on cells, and sees at once when it has left too many.
  if (2 * most < bare.size()) {
    const std::size_t fewest = cells - std::min(cells, volume.most);
    const std::uint32_t holes = draft.add_counting_item(item, std::min(fewest, most), most);
    for (const AtomId atom : bare) draft.mark(atom, {holes});
  }
  return !bare.empty();
}

}  // namespace

void add_piece_items(Draft& draft) {
  const Model& model = draft.model();
  if (!model.has_pieces()) return;
  const bool fills_board = !limit_bare_cells(draft);
  const bool alone = std::ranges::count_if(model.pieces, [](auto& p) { return p.most > 0; }) == 1;
  PlacementId placement(0);
  for (PieceId id(0); id < model.pieces.size(); ++id.index) {
    const Piece& piece = model.pieces[id];
    const Reason reason{Reason::Kind::Copies, id};
    const std::size_t fit = copies_that_fit(model, piece);
    const std::size_t most = std::min<std::size_t>(piece.most, fit);
    const std::size_t implied = alone && fills_board ? fit : 0;
    std::optional<std::uint32_t> item;
    if (piece.fewest > most) {
      draft.refute(reason);
    } else if (most > 0 && (piece.fewest > implied || most < fit)) {
      item = draft.add_counting_item({.reason = reason}, piece.fewest, most);
    }
    for (; placement < model.placements.size() && model.placements[placement].piece == id;
         ++placement.index) {
      if (most == 0) draft.drop(draft.atom(placement));
      if (item) draft.mark(draft.atom(placement), {*item});
    }
  }
}

void drop_unfit_placements(Draft& draft) {
  const Model& model = draft.model();
  if (!model.has_values()) return;
  for (PlacementId id(0); id < model.placements.size(); ++id.index) {
    for_each_put(model, id, [&](SlotId slot, SlotValue value) {
      if (!draft.is_live(draft.atom(slot, value))) draft.drop(draft.atom(id));
    });
  }
}

}  // namespace pzl
