#include <algorithm>
#include <numeric>

#include "base/lists.hpp"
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

// The rules on one cell's cover and value, and the live placements that put a value on it.
struct CellRules {
  std::vector<std::uint32_t> indices;
  std::vector<std::pair<PlacementId, SlotValue>> puts;
};

// Returns whether the rules need no other encoding.
bool apply_to_cell(Draft& draft, const Problem& problem, SlotId slot, const CellRules& rules) {
  const Model& model = draft.model();
  const SlotId cover = model.cover_slot(CellId(slot));
  std::vector<Formula> formulas;
  for (const std::uint32_t index : rules.indices) {
    formulas.emplace_back(model, problem.constraints[index]);
  }
  const auto allow = [&](SlotValue covering, SlotValue value) {
    draft.assignment()[cover] = covering;
    draft.assignment()[slot] = value;
    return std::ranges::all_of(formulas, [&](Formula& formula) {
      draft.spend(formula.cost());
      return formula.holds(draft.assignment());
    });
  };
  std::size_t putting = 0;
  for (const auto& [placement, value] : rules.puts) {
    if (!allow(placement, value)) draft.drop(draft.atom(placement));
    putting += draft.is_live(draft.atom(placement));
  }
  const AtomId bare = draft.atom(cover, kBare);
  if (putting + draft.is_live(bare) != draft.values(cover).size()) return false;
  if (!draft.is_live(bare)) return true;
  const std::vector<SlotValue> values =
      filtered(draft.values(slot), [&](SlotValue value) { return allow(kBare, value); });
  if (values.empty()) draft.drop(bare);
  if (values.size() == 1) draft.needs(slot).when_bare = values[0];
  return values.size() <= 1;
}

}  // namespace

void apply_one_cell_rules(Draft& draft, const Problem& problem, std::vector<std::uint32_t>& rules) {
  const Model& model = draft.model();
  if (!model.has_pieces() || !model.has_values()) return;
  std::vector<CellRules> cells(model.cells.size());
  for (const std::uint32_t index : rules) {
    const std::vector<SlotId> slots = draft.scope(problem.constraints[index].terms);
    if (slots.size() == 2 && model.is_cell_value(slots[0]) &&
        slots[1] == model.cover_slot(CellId(slots[0]))) {
      cells[slots[0]].indices.push_back(index);
    }
  }
  for (PlacementId id(0); id < model.placements.size(); ++id.index) {
    if (!draft.is_live(draft.atom(id))) continue;
    for_each_put(model, id, [&](SlotId slot, SlotValue value) {
      if (!cells[slot].indices.empty()) cells[slot].puts.emplace_back(id, value);
    });
  }
  std::vector<bool> applied(problem.constraints.size());
  for (SlotId slot(0); slot < cells.size(); ++slot.index) {
    if (cells[slot].puts.empty() || !apply_to_cell(draft, problem, slot, cells[slot])) continue;
    for (const std::uint32_t index : cells[slot].indices) applied[index] = true;
  }
  std::erase_if(rules, [&](std::uint32_t index) { return applied[index]; });
}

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
    if (!draft.is_live(draft.atom(id))) continue;
    for_each_put(model, id, [&](SlotId slot, SlotValue value) {
      if (!draft.is_live(draft.atom(slot, value))) draft.drop(draft.atom(id));
    });
  }
  for (SlotId slot(0); slot < model.cells.size(); ++slot.index) {
    const SlotValue value = draft.needs(slot).when_bare;
    if (value == kOpen || draft.is_live(draft.atom(slot, value))) continue;
    draft.drop(draft.atom(model.cover_slot(CellId(slot)), kBare));
  }
}

}  // namespace pzl
