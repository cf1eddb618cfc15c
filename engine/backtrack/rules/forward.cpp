// Forward checking, as courses teach it: a rule with one unfilled slot left removes the values of
// that slot that would break it. Jobs wake only when a slot is filled, so removals never cascade.
#include "base/ambient_stop.hpp"
#include "engine/backtrack/rules/rules.hpp"

namespace pzl::backtrack {
namespace {

// Of some slots: the one that is unfilled, kNoSlot if none is, or kManySlots.
SlotId sole_unfilled(Store& store, std::span<const SlotId> slots, SlotId found = kNoSlot) {
  for (const SlotId slot : slots) {
    store.spend(2);
    if (store.filled(slot)) {
      store.assignment()[slot] = store.slot_value(slot);
    } else if (found == kNoSlot) {
      found = slot;
    } else if (found != slot) {
      return kManySlots;
    }
  }
  return found;
}

class ForwardRule : public Propagator {
 public:
  explicit ForwardRule(CellIndex begun) : begun_(begun) {}

 protected:
  // Once the search has begun, a slot with one value left still waits for its turn. So an observer
  // hears of every removal, the last one too, and of no slot being settled.
  bool strike(Store& store, Var slot, SlotValue value) const {
    const SlotCodes& slots = store.network().slots;
    const std::optional<std::int64_t> position = slots.position_of(slot, value);
    const Term x = store.positions(slot);
    if (!position || !store.has(x, *position)) return true;
    if (store.cell(begun_) == 0) return store.remove(x, *position);
    Observer* const observer = store.observe(nullptr);
    const bool alive = store.remove(x, *position);
    store.observe(observer);
    store.report(slot, *position, true);
    if (!alive) store.blame(emptiness_reason(slots.model(), SlotId(slot)));
    return alive;
  }

  // `holds` reads the store's assignment, which has the filled slots of the rule.
  template <class Holds>
  bool check_ahead(Store& store, SlotId unfilled, Holds holds) const {
    if (unfilled == kManySlots) return true;
    if (unfilled == kNoSlot) return holds();
    const Term x = store.positions(unfilled);
    for (std::int64_t at = store.low(x); at != Store::kEnd; at = store.next(x, at)) {
      AmbientStop::poll(at);
      const SlotValue value = store.network().slots.value_at(unfilled, at);
      store.assignment()[unfilled] = value;
      if (!holds() && !strike(store, unfilled, value)) return false;
    }
    return true;
  }

 private:
  CellIndex begun_;
};

// Runs once, after the rules on single slots. What those leave with one value, such as a given, is
// filled from the start.
class ForwardStart final : public Propagator {
 public:
  explicit ForwardStart(CellIndex begun) : begun_(begun) {}

  bool run(Store& store, std::uint32_t /*task*/) const override {
    store.set_cell(begun_, 1);
    for (Var slot = 0; slot < store.network().slots.size(); ++slot) {
      if (store.fixed(slot)) store.fill(slot);
    }
    return true;
  }

 private:
  CellIndex begun_;
};

class ForwardFormula final : public ForwardRule {
 public:
  ForwardFormula(CellIndex begun, std::size_t formula) : ForwardRule(begun), formula_(formula) {}

  bool run(Store& store, std::uint32_t /*task*/) const override {
    Formula& formula = store.formula(formula_);
    return check_ahead(store, sole_unfilled(store, formula.slots()), [&] {
      store.spend(3 * formula.cost());
      return formula.holds(store.assignment());
    });
  }

 private:
  std::size_t formula_;
};

// Of a term that is an unknown plus a constant, the constant. Its values then need not be tried.
using Shift = std::optional<Integer>;

Shift shift_of(const Graph& graph, NodeId term) {
  if (graph.op(term) == Op::Unknown) return Integer(0);
  const std::span<const NodeId> x = graph.operands(term);
  const bool is_shifted = graph.op(term) == Op::Sum && x.size() == 1 &&
                          graph.op(x[0]) == Op::Unknown && graph.data(term)[0] == 1;
  return is_shifted ? Shift(graph.data(term)[1]) : std::nullopt;
}

// Each pair of terms is a rule of its own. One job per term, for the pairs that it is in.
class ForwardDistinct final : public ForwardRule {
 public:
  ForwardDistinct(CellIndex begun, std::vector<std::size_t> formulas, std::vector<Shift> shifts)
      : ForwardRule(begun), formulas_(std::move(formulas)), shifts_(std::move(shifts)) {}

  bool run(Store& store, std::uint32_t term) const override {
    const SlotId unfilled = sole_unfilled(store, store.formula(formulas_[term]).slots());
    if (unfilled == kManySlots) return true;
    for (std::size_t other = 0; other < shifts_.size(); ++other) {
      if (other != term && !check_pair(store, term, unfilled, other)) return false;
    }
    return true;
  }

 private:
  bool check_pair(Store& store, std::size_t term, SlotId its_unfilled, std::size_t other) const {
    const Model& model = store.network().slots.model();
    Formula& a = store.formula(formulas_[term]);
    Formula& b = store.formula(formulas_[other]);
    const SlotId unfilled = sole_unfilled(store, b.slots(), its_unfilled);
    if (its_unfilled == kNoSlot && unfilled != kNoSlot && shifts_[other]) {
      store.spend(3 * a.cost() + 20);
      const Integer clashing = a.value(store.assignment()) - *shifts_[other];
      return strike(store, unfilled, model.domain(unfilled).find(clashing));
    }
    return check_ahead(store, unfilled, [&] {
      store.spend(3 * (a.cost() + b.cost()));
      return a.value(store.assignment()) != b.value(store.assignment());
    });
  }

  std::vector<std::size_t> formulas_;
  std::vector<Shift> shifts_;
};

// A value whose tiles are all laid leaves the other cells. One job per cell.
class ForwardTiles final : public ForwardRule {
 public:
  ForwardTiles(CellIndex begun, CellIndex laid) : ForwardRule(begun), laid_(laid) {}

  bool run(Store& store, std::uint32_t cell) const override {
    if (!store.filled(cell)) return true;
    const Model& model = store.network().slots.model();
    const SlotValue value = store.slot_value(cell);
    const std::uint64_t laid = store.cell(laid_ + value) + 1;
    store.set_cell(laid_ + value, laid);
    store.blame({Reason::Kind::Tile, value});
    if (laid != model.tiles[value]) return laid < model.tiles[value];
    store.spend(4 * model.cells.size());
    for (Var other = 0; other < model.cells.size(); ++other) {
      if (!store.filled(other) && !strike(store, other, value)) return false;
    }
    return true;
  }

 private:
  CellIndex laid_;  // Per value.
};

// Removes the placements that overlap a filled cell, that are of a piece with no copy left, or that
// would put another value on a filled cell. One job per cell, which runs after the pieces are laid.
class ForwardPieces final : public ForwardRule {
 public:
  ForwardPieces(CellIndex begun, CellIndex copies) : ForwardRule(begun), copies_(copies) {}

  bool run(Store& store, std::uint32_t task) const override {
    const Model& model = store.network().slots.model();
    const CellId cell(task);
    if (store.filled(model.cover_slot(cell))) {
      return drop_overlapping(store, model, cell) && drop_spent(store, model, cell);
    }
    if (!model.has_values() || !store.filled(cell)) return true;
    store.blame({Reason::Kind::Put, cell});
    const Var cover = model.cover_slot(cell);
    return check_ahead(store, SlotId(cover), [&] {
      const SlotValue put = value_put(model, cell, store.assignment()[cover]);
      return put == ShapeCell::kNoValue || put == store.slot_value(cell);
    });
  }

 private:
  bool drop(Store& store, const Model& model, SlotValue placement) const {
    for (const CellId cell : model.cells_of(PlacementId(placement))) {
      const Var cover = model.cover_slot(cell);
      store.spend(6);
      if (!store.filled(cover) && !strike(store, cover, placement)) return false;
    }
    return true;
  }

  bool drop_overlapping(Store& store, const Model& model, CellId cell) const {
    const SlotCodes& slots = store.network().slots;
    const Var cover = model.cover_slot(cell);
    store.blame({Reason::Kind::Cover, cell});
    for (std::size_t at = 0; at < slots.span(cover); ++at) {
      const SlotValue rival = slots.value_at(cover, static_cast<std::int64_t>(at));
      if (rival == kBare || rival == store.slot_value(cover)) continue;
      if (!drop(store, model, rival)) return false;
    }
    return true;
  }

  bool drop_spent(Store& store, const Model& model, CellId cell) const {
    const SlotValue laid = store.slot_value(model.cover_slot(cell));
    if (laid == kBare || model.cells_of(PlacementId(laid))[0] != cell) return true;
    const PieceId piece = model.placements[laid].piece;
    if (store.cell(copies_ + piece) < model.pieces[piece].most) return true;
    store.blame({Reason::Kind::Copies, piece});
    store.spend(model.placements.size());
    for (SlotValue other = 0; other < model.placements.size(); ++other) {
      if (model.placements[other].piece == piece && !drop(store, model, other)) return false;
    }
    return true;
  }

  CellIndex copies_;
};

void watch_filling(Builder& builder, std::span<const SlotId> slots) {
  for (const SlotId slot : slots) builder.watch_filling(slot);
}

void post_forward_distinct(Builder& builder, CellIndex begun, const std::vector<NodeId>& nodes) {
  const std::vector<Formula> terms =
      mapped(nodes, [&](NodeId node) { return Formula(builder.slots().model(), node); });
  const Propagator& rule = builder.make<ForwardDistinct>(
      begun, mapped(terms, [&](const Formula& term) { return builder.add_formula(term); }),
      mapped(nodes, [&](NodeId node) { return shift_of(builder.slots().model().graph, node); }));
  for (std::size_t term = 0; term < terms.size(); ++term) {
    builder.add_job(rule, Tier::Middle, Passes::Several, term);
    watch_filling(builder, terms[term].slots());
  }
}

void post_forward_board(Builder& builder, CellIndex begun) {
  const Model& model = builder.slots().model();
  if (!model.tiles.empty()) {
    const Propagator& tiles = builder.make<ForwardTiles>(begun, builder.cells(model.tiles.size()));
    for (Var cell = 0; cell < model.cells.size(); ++cell) {
      builder.add_job(tiles, Tier::Middle, Passes::Several, cell);
      builder.watch_filling(cell);
    }
  }
  if (!model.has_pieces()) return;
  const Propagator& pieces = builder.make<ForwardPieces>(begun, post_piece_checks(builder));
  for (CellId cell(0); cell < model.cells.size(); ++cell.index) {
    builder.add_job(pieces, Tier::Middle, Passes::Several, cell);
    builder.watch_filling(model.cover_slot(cell));
    if (model.has_values()) builder.watch_filling(cell);
  }
}

}  // namespace

void post_forward_checks(Builder& builder, const Problem& problem, const Stop& stop) {
  builder.mark_filling();
  const CellIndex begun = builder.cells(1);
  builder.add_job(builder.make<ForwardStart>(begun), Tier::Slow);
  post_forward_board(builder, begun);
  for (const Constraint& constraint : problem.constraints) {
    stop.throw_if_requested();
    builder.blame({Reason::Kind::Rule, constraint.rule});
    if (constraint.kind == Constraint::Kind::Distinct) {
      post_forward_distinct(builder, begun, constraint.terms);
      continue;
    }
    const Formula formula(problem.model, constraint);
    builder.add_job(builder.make<ForwardFormula>(begun, builder.add_formula(formula)),
                    Tier::Middle);
    watch_filling(builder, formula.slots());
  }
}

}  // namespace pzl::backtrack
