#include "engine/symmetry/cut.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/model/names.hpp"

namespace pzl {
namespace {

// Each sector costs a fresh start, so there are never many.
constexpr std::size_t kMostSectors = 64;
constexpr std::size_t kMostCellCases = 100;
constexpr std::size_t kMostAnchorsTried = 64;

Choice moved_choice(const Model& model, const Symmetry& symmetry, const Choice& choice) {
  const bool stays = model.is_unknown(choice.slot) || choice.value == kBare;
  return {symmetry.move(model, choice.slot),
          stays ? choice.value : symmetry.move(model, PlacementId(choice.value)).index};
}

// Something of which every solution has exactly one, with the places where it may be.
struct Anchor {
  std::string name;
  PieceId piece;  // Not valid for a tile.
  std::vector<Choice> places;

  // Places are told apart by placement for a piece, and by cell for a tile.
  std::uint32_t key(const Choice& place) const { return piece.valid() ? place.value : place.slot; }
};

std::vector<Anchor> find_anchors(const Model& model) {
  std::vector<Anchor> anchors;
  for (PlacementId id(0); id < model.placements.size(); ++id.index) {
    const PieceId owner = model.placements[id].piece;
    const Piece& piece = model.pieces[owner];
    if (piece.fewest != 1 || piece.most != 1) continue;
    if (anchors.empty() || anchors.back().piece != owner) {
      anchors.push_back({"piece " + model.texts[piece.name], owner, {}});
    }
    anchors.back().places.push_back({model.cover_slot(model.cells_of(id)[0]), id});
  }
  std::ranges::stable_sort(anchors, {}, [](const Anchor& anchor) { return anchor.places.size(); });
  anchors.resize(std::min(anchors.size(), kMostAnchorsTried));
  for (SlotValue value = 0; value < model.tiles.size() && anchors.size() < 4; ++value) {
    if (model.tiles[value] != 1) continue;
    Anchor tile{"tile " + slot_value_name(model, SlotId(0), value), {}, {}};
    for (SlotId cell(0); cell < model.cells.size(); ++cell.index)
      tile.places.push_back({cell, value});
    anchors.push_back(std::move(tile));
  }
  return anchors;
}

// One sector for all the least places that no motion keeps, and one for each that some motion does.
std::vector<Sector> split_on(const Model& model, const Anchor& anchor, const Sector& whole) {
  const std::size_t order = whole.remaining.size() + 1;
  std::vector<Sector> sectors = {{whole.part, whole.weight * order, {}}};
  bool any_free = false;
  for (const Choice& place : anchor.places) {
    bool least = true;
    Motions keeping;
    for (const Symmetry* symmetry : whole.remaining) {
      const std::uint32_t image = anchor.key(moved_choice(model, *symmetry, place));
      least = image >= anchor.key(place);
      if (!least) break;
      if (image == anchor.key(place)) keeping.push_back(symmetry);
    }
    if (least && keeping.empty()) {
      any_free = true;
      continue;
    }
    sectors[0].part.push_back({place.slot, place.value, true});
    if (!least) continue;
    if (sectors.size() > kMostSectors) return {};
    sectors.push_back({whole.part, whole.weight * (order / (keeping.size() + 1)), keeping});
    sectors.back().part.push_back(place);
  }
  if (!any_free) sectors.erase(sectors.begin());
  return sectors;
}

bool keeps_name(const Anchor& anchor, const Motions& motions) {
  return !anchor.piece.valid() || std::ranges::all_of(motions, [&](const Symmetry* symmetry) {
    return symmetry->pieces->twins[anchor.piece] == anchor.piece;
  });
}

// The slots of one kind that lie on the board: covers, or else values, links or joins.
std::pair<SlotId, std::size_t> board_slots(const Model& model) {
  if (model.has_pieces()) return {model.cover_slot(CellId(0)), model.cells.size()};
  if (model.has_values()) return {SlotId(0), model.cells.size()};
  const PairSlots& pairs = model.has_links() ? model.links : model.joins;
  return {pairs.first, pairs.ends.size()};
}

// The smallest set of those, more than one, that the motions exchange. Of equal ones the first is
// taken, which on most boards is the corners.
std::vector<SlotId> exchanged_slots(const Model& model, const Motions& group) {
  const auto [first, count] = board_slots(model);
  std::vector<SlotId> best;
  std::vector<bool> seen(model.slot_count());
  for (SlotId slot = first; slot - first < count; ++slot.index) {
    if (seen[slot]) continue;
    std::vector<SlotId> orbit = {slot};
    for (const Symmetry* symmetry : group) orbit.push_back(symmetry->move(model, slot));
    sort_unique(orbit);
    for (const SlotId other : orbit) seen[other] = true;
    if (orbit.size() > 1 && (best.empty() || orbit.size() < best.size())) best = std::move(orbit);
  }
  return best;
}

std::vector<SlotValue> values_of(const Model& model, SlotId slot) {
  if (model.is_unknown(slot)) return indices(model.domain(slot).values.size());
  const CellId cell = model.covered_cell(slot);
  std::vector<SlotValue> values = indices_where(model.placements.size(), [&](SlotValue id) {
    return std::ranges::binary_search(model.cells_of(PlacementId(id)), cell);
  });
  if (model.cells[cell].optional) values.push_back(kBare);
  return values;
}

// Every way to fill the slots, each sorted; nothing if there are too many.
std::vector<Part> fillings(const Model& model, const std::vector<SlotId>& slots) {
  std::vector<Part> parts(1);
  for (const SlotId slot : slots) {
    const std::vector<SlotValue> values = values_of(model, slot);
    if (parts.size() * values.size() > kMostCellCases) return {};
    std::vector<Part> longer;
    for (const Part& part : parts) {
      for (const SlotValue value : values) longer.emplace_back(part).push_back({slot, value});
    }
    parts = std::move(longer);
  }
  return parts;
}

Cut cut_by_cells(const Model& model, const Motions& group) {
  const std::vector<SlotId> slots = exchanged_slots(model, group);
  if (slots.empty() || slots.size() > kMostCellCases) return no_cut({}, group);
  const char* const noun = !model.pairs_with(slots[0])   ? "cells"
                           : model.links.holds(slots[0]) ? "links"
                                                         : "sides";
  Cut cut{{}, fmt::format("what {} like {} hold", slots.size(), noun)};
  for (const Part& part : fillings(model, slots)) {
    bool least = true;
    Motions keeping;
    for (const Symmetry* symmetry : group) {
      Part image = mapped(part, [&](Choice one) { return moved_choice(model, *symmetry, one); });
      std::sort(image.begin(), image.end());
      least = least && image >= part;
      if (image == part) keeping.push_back(symmetry);
    }
    if (least) cut.sectors.push_back({part, (group.size() + 1) / (keeping.size() + 1), keeping});
  }
  return cut.sectors.empty() ? no_cut({}, group) : cut;
}

// Whether the constraint says no more than that unknowns are equal or differ.
bool only_compares(const Graph& graph, const Constraint& c) {
  const bool equality = c.kind == Constraint::Kind::Sum && c.low == 0 && c.high == 0 &&
                        c.terms.size() == 2 && c.weights[0] == -c.weights[1];
  return (equality || c.kind == Constraint::Kind::Distinct) &&
         std::ranges::all_of(c.terms, [&](NodeId term) { return graph.op(term) == Op::Unknown; });
}

}  // namespace

Cut no_cut(Part forced, Motions motions) {
  return {{{std::move(forced), 1, std::move(motions)}}, ""};
}

bool has_anchors(const Model& model) { return !find_anchors(model).empty(); }

Cut cut_by_anchors(const Model& model, const Motions& group) {
  Cut cut = no_cut({}, group);
  if (group.empty()) return cut;
  for (const Anchor& anchor : find_anchors(model)) {
    std::vector<Sector> finer;
    for (const Sector& sector : cut.sectors) {
      std::vector<Sector> split;
      if (!sector.remaining.empty() && keeps_name(anchor, sector.remaining)) {
        split = split_on(model, anchor, sector);
      }
      if (split.empty()) split = {sector};
      finer.insert(finer.end(), split.begin(), split.end());
    }
    if (finer.size() > kMostSectors) continue;
    if (cut.method.empty() && !finer[0].part.empty()) cut.method = "where " + anchor.name + " lies";
    cut.sectors = std::move(finer);
  }
  return cut;
}

Cut cut_by_motions(const Model& model, const Motions& group) {
  Cut cut = cut_by_anchors(model, group);
  return group.empty() || !cut.method.empty() ? cut : cut_by_cells(model, group);
}

std::optional<Cut> cut_by_renaming(const Problem& problem) {
  const Model& model = problem.model;
  const auto differ = [](const auto& list) {
    return std::ranges::adjacent_find(list, std::not_equal_to()) != list.end();
  };
  if (model.has_pieces() || differ(model.unknowns) || differ(model.tiles)) return std::nullopt;
  const Constraint* widest = nullptr;
  for (const Constraint& constraint : problem.constraints) {
    if (!only_compares(model.graph, constraint)) return std::nullopt;
    if (constraint.kind != Constraint::Kind::Distinct) continue;
    if (!widest || constraint.terms.size() > widest->terms.size()) widest = &constraint;
  }
  if (!widest) return std::nullopt;
  const std::size_t values = model.domain(SlotId(0)).values.size();
  if (widest->terms.size() > values) return Cut{{}, "too few values"};
  Sector sector;
  for (SlotValue at = 0; at < widest->terms.size(); ++at) {
    sector.part.push_back({leaf_slot(model, widest->terms[at]), at});
    sector.weight *= values - at;
  }
  return Cut{{sector}, "renaming the values"};
}

}  // namespace pzl
