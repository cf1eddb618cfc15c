// The rules as a beginner's backtracker has them: tested once their slots are filled.

#include "engine/backtrack/rules/rules.hpp"

namespace pzl::backtrack {
namespace {

class FormulaCheck final : public Propagator {
 public:
  FormulaCheck(std::size_t formula, CellIndex first_open)
      : formula_(formula), first_open_(first_open) {}

  bool run(Store& store, std::uint32_t /*task*/) const override {
    Formula& formula = store.formula(formula_);
    const std::span<const SlotId> slots = formula.slots();
    std::size_t open = store.cell(first_open_);
    while (open < slots.size() && store.fixed(slots[open])) ++open;
    store.set_cell(first_open_, open);
    if (open < slots.size()) return true;
    for (const SlotId slot : slots) store.assignment()[slot] = store.slot_value(slot);
    store.spend(3 * formula.cost());
    return formula.holds(store.assignment());
  }

 private:
  std::size_t formula_;
  CellIndex first_open_;
};

// One job per cell. Choosing a placement lays the whole piece, with its values.
class PieceCheck final : public Propagator {
 public:
  PieceCheck(CellIndex filled, CellIndex copies) : filled_(filled), copies_(copies) {}

  bool run(Store& store, std::uint32_t cell) const override {
    const Model& model = store.network().slots.model();
    const Var cover = model.cover_slot(CellId(cell));
    if (!store.filled(cover)) return true;
    const SlotValue value = store.slot_value(cover);
    if (value != kBare && !lay(store, model, PlacementId(value), cell)) return false;
    store.set_cell(filled_, store.cell(filled_) + 1);
    if (store.cell(filled_) < model.cells.size()) return true;
    for (std::uint32_t piece = 0; piece < model.pieces.size(); ++piece) {
      store.blame({Reason::Kind::Copies, piece});
      if (store.cell(copies_ + piece) < model.pieces[piece].fewest) return false;
    }
    return true;
  }

 private:
  static bool hold(Store& store, Var slot, SlotValue value) {
    const std::optional<std::int64_t> position = store.network().slots.position_of(slot, value);
    const bool was_waiting = store.fixed(slot) && !store.filled(slot);
    if (!position || !store.fix(store.positions(slot), *position)) return false;
    if (was_waiting) store.report(slot, *position, false);
    store.fill(slot);
    return true;
  }

  bool lay(Store& store, const Model& model, PlacementId placement, std::uint32_t from) const {
    const std::span<const CellId> cells = model.cells_of(placement);
    store.spend(25 * cells.size());
    for (std::size_t at = 0; at < cells.size(); ++at) {
      store.blame({Reason::Kind::Cover, cells[at]});
      if (!hold(store, model.cover_slot(cells[at]), placement)) return false;
      const std::uint32_t put = model.shape_of(placement)[at].put;
      store.blame({Reason::Kind::Put, cells[at]});
      if (put != ShapeCell::kNoValue && !hold(store, cells[at], put)) return false;
    }
    if (from != cells[0]) return true;
    const PieceId piece = model.placements[placement].piece;
    store.set_cell(copies_ + piece, store.cell(copies_ + piece) + 1);
    store.blame({Reason::Kind::Copies, piece});
    return store.cell(copies_ + piece) <= model.pieces[piece].most;
  }

  CellIndex filled_, copies_;
};

}  // namespace

void post_check(Builder& builder, const Formula& formula) {
  builder.add_job(builder.make<FormulaCheck>(builder.add_formula(formula), builder.cells(1)),
                  Tier::Middle);
  for (const SlotId slot : formula.slots()) builder.watch(slot, Event::Fixed);
}

CellIndex post_piece_checks(Builder& builder) {
  const Model& model = builder.slots().model();
  const CellIndex filled = builder.cells(1);
  const CellIndex copies = builder.cells(model.pieces.size());
  const Propagator& check = builder.make<PieceCheck>(filled, copies);
  for (CellId cell(0); cell < model.cells.size(); ++cell.index) {
    builder.add_job(check, Tier::Quick, Passes::Several, cell);
    builder.watch_filling(model.cover_slot(cell));
  }
  return copies;
}

}  // namespace pzl::backtrack
