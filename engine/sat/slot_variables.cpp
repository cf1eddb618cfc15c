#include "engine/sat/slot_variables.hpp"

#include "base/mapped.hpp"

namespace pzl::sat {

SlotVariables::SlotVariables(const Model& model, Sums& sums, Domains domains,
                             std::vector<bool> binary, bool spelt)
    : model_(model),
      sums_(sums),
      numbers_(sums.numbers()),
      circuit_(numbers_.circuit()),
      domains_(std::move(domains)),
      binary_(std::move(binary)),
      spelt_(spelt),
      is_hopeless_(std::ranges::count(domains_, 0U, &Live::size) > 0) {
  for (SlotId slot(0); spelt && model.is_unknown(slot); ++slot.index) {
    for (std::size_t at = 0; at < domains_[slot].size(); ++at) circuit_.input();
  }
  add_placements();
  if (is_hopeless_) circuit_.require(kFalse);
}

void SlotVariables::add_placements() {
  for (PlacementId id(0); id < model_.placements.size(); ++id.index) {
    const auto is_live = [&](CellId cell) {
      const Live& live = domains_[model_.cover_slot(cell)];
      return live.index_of(id) < live.size();
    };
    placed_.push_back(std::ranges::all_of(model_.cells_of(id), is_live) ? circuit_.input()
                                                                        : kFalse);
  }
}

bool SlotVariables::add_next() {
  const std::size_t slots = domains_.size(), tiles = model_.tiles.size();
  if (is_hopeless_ || added_ == slots + tiles + model_.pieces.size()) return false;
  const std::size_t at = added_++;
  if (at < slots) {
    const SlotId slot(at);
    of_slot_.push_back(model_.is_unknown(slot) ? &unknown_number(slot) : &cover_number(slot));
  } else if (at < slots + tiles) {
    require_tile(static_cast<SlotValue>(at - slots));
  } else {
    require_piece(PieceId(at - slots - tiles));
  }
  return true;
}

Number& SlotVariables::one_of(std::vector<Integer> values, Literals literals) {
  sums_.require_count(literals, 1, 1);
  return numbers_.from_direct(std::move(values), std::move(literals));
}

Number& SlotVariables::unknown_number(SlotId slot) {
  const std::vector<Integer>& all = model_.domain(slot).values;
  const Live& live = domains_[slot];
  if (binary_[slot]) return numbers_.fresh_bits(all[live[0]], all[live[live.size() - 1]]);
  std::vector<Integer> values = mapped(live.values(), [&](SlotValue value) { return all[value]; });
  if (!spelt_) return numbers_.fresh(std::move(values));
  Literals literals(values.size());
  for (Literal& literal : literals) literal = next_spelt_++;
  return one_of(std::move(values), std::move(literals));
}

Number& SlotVariables::cover_number(SlotId slot) {
  const std::vector<SlotValue> live = domains_[slot].values();
  Literals literals;
  for (const SlotValue value : live)
    literals.push_back(value == kBare ? -circuit_.any(literals) : placed_[value]);
  return one_of({live.begin(), live.end()}, std::move(literals));
}

void SlotVariables::require_tile(SlotValue tile) {
  Literals holders;
  for (SlotId cell(0); cell < model_.cells.size(); ++cell.index)
    holders.push_back(literal({cell, tile}));
  sums_.require_count(holders, model_.tiles[tile], model_.tiles[tile]);
}

void SlotVariables::require_piece(PieceId piece) {
  Literals copies;
  for (PlacementId& id = next_placement_;
       id < placed_.size() && model_.placements[id].piece == piece; ++id.index) {
    copies.push_back(placed_[id]);
    for_each_put(model_, id, [&](SlotId slot, SlotValue value) {
      circuit_.require_any({-placed_[id], literal({slot, value})});
    });
  }
  sums_.require_count(copies, model_.pieces[piece].fewest, model_.pieces[piece].most);
}

Literal SlotVariables::literal(const Choice& choice) {
  const Live& live = domains_[choice.slot];
  const std::size_t at = live.index_of(choice.value);
  Literal holds = kFalse;
  if (!is_hopeless_ && at < live.size()) {
    Number& n = number(choice.slot);
    holds = n.is_listed() ? numbers_.is(n, at) : numbers_.equals(n, n.low + at);
  }
  return choice.denied ? -holds : holds;
}

Assignment SlotVariables::read(const Holds& holds) const {
  Assignment solution;
  for (const Number* n : of_slot_) {
    std::size_t at = 0;
    if (!n->is_listed()) {
      Integer value = holds(n->bits.back()) ? -1 : 0;
      for (std::size_t bit = n->bits.size() - 1; bit-- > 0;)
        value = value * 2 + holds(n->bits[bit]);
      at = (value - n->low).small();
    } else if (n->order.empty()) {
      at = std::ranges::find_if(n->direct, std::cref(holds)) - n->direct.begin();
    } else {
      at = std::ranges::partition_point(n->order, std::cref(holds)) - n->order.begin() - 1;
    }
    solution.push_back(domains_[solution.size()][at]);
  }
  return solution;
}

}  // namespace pzl::sat
