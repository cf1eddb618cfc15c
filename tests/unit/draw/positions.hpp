// What the tests of drawings share.
#pragma once

#include <algorithm>

#include "base/hash.hpp"
#include "dsl/load.hpp"
#include "tests/support/catch.hpp"

namespace pzl {

inline Loaded loaded_from(const std::string& text) {
  Loaded loaded = load({"test.pzl", text});
  INFO(text << '\n' << (loaded.ok() ? "" : loaded.diagnostics.back().message));
  REQUIRE(loaded.ok());
  return loaded;
}

inline void lay(const Model& model, PlacementId placement, Assignment& assignment) {
  const auto cells = model.cells_of(placement);
  const auto is_free = [&](CellId cell) { return assignment[model.cover_slot(cell)] >= kOpen; };
  if (!std::ranges::all_of(cells, is_free)) return;
  for (const CellId cell : cells) assignment[model.cover_slot(cell)] = placement;
}

// It keeps to the numbers of copies, but to no other rule.
inline Assignment random_position(const Model& model, Random& random, bool may_be_open) {
  Assignment assignment;
  for (std::size_t slot = 0; slot < model.slot_count(); ++slot) {
    const std::size_t values =
        model.is_unknown(SlotId(slot)) ? model.domain(SlotId(slot)).values.size() : 0;
    const auto known = static_cast<SlotValue>(values > 0 ? random.below(values) : kBare);
    assignment.push_back(random.below(5) == 0 && may_be_open ? kOpen : known);
  }
  std::vector<std::uint32_t> used(model.pieces.size());
  for (int tries = 0; tries < 60 && !model.placements.empty(); ++tries) {
    const PlacementId placement(random.below(model.placements.size()));
    const PieceId piece = model.placements[placement].piece;
    if (used[piece]++ < model.pieces[piece].most) lay(model, placement, assignment);
  }
  return assignment;
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = text.find(from); at != text.npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

}  // namespace pzl
