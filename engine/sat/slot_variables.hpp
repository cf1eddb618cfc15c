// The variables that spell a solution, and the rules that every puzzle has.
#pragma once

#include "base/mapped.hpp"
#include "engine/model/model.hpp"
#include "engine/sat/arithmetic.hpp"

namespace pzl {

// Each value of each unknown has a variable, and so has each placement. They come first.
class SlotVariables {
 public:
  struct Case {
    SlotValue value;
    Literal holds;
  };

  // Also requires one value per unknown, the tiles, the covering, the copies and the values put.
  SlotVariables(const Model& model, Circuit& circuit)
      : model_(model), circuit_(circuit), cases_(model.slot_count()) {
    for (SlotId slot(0); slot < model.unknowns.size(); ++slot.index) {
      for (SlotValue value = 0; value < model.domain(slot).values.size(); ++value) {
        cases_[slot].push_back({value, circuit.input()});
        ++first_placement_;
      }
    }
    for (std::size_t id = 0; id < model.placements.size(); ++id) circuit.input();
    for (SlotId slot(0); slot < model.unknowns.size(); ++slot.index) {
      require_count(circuit, literals(slot), 1, 1);
    }
    require_tiles();
    if (!model.has_pieces()) return;
    require_covering();
    require_copies_and_puts();
  }

  // Exactly one of a slot's cases holds.
  const std::vector<Case>& cases(SlotId slot) const { return cases_[slot]; }
  Literal placed(PlacementId id) const { return first_placement_ + static_cast<Literal>(id.index); }

 private:
  Literals literals(SlotId slot) const { return mapped(cases_[slot], &Case::holds); }

  void require_tiles() {
    for (std::size_t tile = 0; tile < model_.tiles.size(); ++tile) {
      Literals holders(model_.cells.size());
      for (std::size_t cell = 0; cell < holders.size(); ++cell)
        holders[cell] = cases_[cell][tile].holds;
      require_count(circuit_, holders, model_.tiles[tile], model_.tiles[tile]);
    }
  }

  void require_covering() {
    const std::vector<std::vector<PlacementId>> covering = placements_by_cell(model_);
    for (CellId cell(0); cell < model_.cells.size(); ++cell.index) {
      const SlotId slot = model_.cover_slot(cell);
      for (const PlacementId id : covering[cell]) cases_[slot].push_back({id, placed(id)});
      const bool is_optional = model_.cells[cell].optional;
      require_count(circuit_, literals(slot), !is_optional, 1);
      if (is_optional) cases_[slot].push_back({kBare, -circuit_.any(literals(slot))});
    }
  }

  void require_copies_and_puts() {
    std::vector<Literals> of_piece(model_.pieces.size());
    for (PlacementId id(0); id < model_.placements.size(); ++id.index) {
      of_piece[model_.placements[id].piece].push_back(placed(id));
      for_each_put(model_, id, [&](SlotId slot, SlotValue value) {
        circuit_.require_any({-placed(id), cases_[slot][value].holds});
      });
    }
    for (std::size_t piece = 0; piece < of_piece.size(); ++piece) {
      require_count(circuit_, of_piece[piece], model_.pieces[piece].fewest,
                    model_.pieces[piece].most);
    }
  }

  const Model& model_;
  Circuit& circuit_;
  std::vector<std::vector<Case>> cases_;
  Literal first_placement_ = 1;
};

}  // namespace pzl
