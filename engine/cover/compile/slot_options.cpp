#include <algorithm>
#include <cassert>

#include "engine/cover/compile/steps.hpp"

namespace pzl {
namespace {

bool has_primary_mark(const Draft& draft, AtomId atom) {
  bool found = false;
  draft.for_each_mark(atom, [&](Entry mark) { found |= draft.items()[mark.item].primary; });
  return found;
}

class SlotOptions {
 public:
  SlotOptions(Draft& draft, OptionWriter& writer)
      : draft_(draft), model_(draft.model()), writer_(writer), put_(model_.unknowns.size()) {}

  void write_packing() {
    if (!model_.has_pieces()) return;
    if (model_.has_values()) link_puts();
    const std::vector<bool> primary = primary_cells();
    cell_items_.resize(model_.cells.size());
    for (const CellId cell : cells_lengthwise(model_)) {
      cell_items_[cell] =
          draft_.add_counting_item({.reason = {Reason::Kind::Cover, cell}}, primary[cell], 1);
    }
    for (PlacementId id(0); id < model_.placements.size(); ++id.index) {
      if (draft_.is_live(draft_.atom(id))) write_placement(id);
    }
    for (CellId cell(0); cell < model_.cells.size(); ++cell.index) {
      const SlotId slot = model_.cover_slot(cell);
      if (!primary[cell]) {
        writer_.set_default(slot, kBare);
      } else if (draft_.is_live(draft_.atom(slot, kBare))) {
        const SlotId held(cell.index);
        if (model_.has_values() && put_[held]) decide(held, draft_.needs(held).when_bare);
        write_value(cell_items_[cell], slot, kBare);
      }
    }
  }

  void write_unknowns(const std::vector<Chain>& deciding, const std::vector<SlotId>& order) {
    std::vector<const Chain*> tables(model_.unknowns.size());
    for (const Chain& table : deciding) {
      for (const Classes& input : table.steps[0].inputs) tables[input.slot] = &table;
    }
    std::vector<bool> written = put_;
    for (std::size_t at = 0; at < model_.slot_count(); ++at) {
      const SlotId slot = order.empty() ? SlotId(at) : order[at];
      if (!model_.is_unknown(slot) || written[slot]) continue;
      if (!tables[slot]) {
        write_unknown(slot);
        continue;
      }
      write_table(*tables[slot]);
      for (const Classes& input : tables[slot]->steps[0].inputs) written[input.slot] = true;
    }
  }

 private:
  // Where every way to cover a cell puts a value on it, or leaves it just one, the cover
  // decides that value.
  // Elsewhere a colour makes the two agree.
  void link_puts() {
    std::vector<std::size_t> putting(model_.cells.size());
    for_each_live_put([&](PlacementId, SlotId slot, SlotValue) { ++putting[slot]; });
    std::vector<std::optional<std::uint32_t>> links(model_.cells.size());
    for (SlotId slot(0); slot < model_.cells.size(); ++slot.index) {
      const std::vector<SlotValue> values = draft_.values(slot);
      const SlotId cover = model_.cover_slot(CellId(slot));
      const AtomId bare = draft_.atom(cover, kBare);
      const SlotValue when_bare = draft_.needs(slot).when_bare;
      const bool bare_decides = when_bare != kOpen && draft_.is_live(bare);
      if (bare_decides) ++putting[slot];
      if (putting[slot] == 0 || values.size() == 1) continue;
      put_[slot] = !draft_.needs(slot).alone && putting[slot] == draft_.values(cover).size();
      if (put_[slot] && bare_decides) draft_.needs(cover).no_default = true;
      if (put_[slot]) continue;
      const std::uint32_t link = draft_.add_secondary_item(
          {.reason = {Reason::Kind::Put, slot}, .role = Item::Role::View, .detail = slot.index});
      links[slot] = link;
      for (const SlotValue value : values) draft_.mark(slot, value, {link, value + 1});
      if (bare_decides) draft_.mark(bare, {link, when_bare + 1});
    }
    for_each_live_put([&](PlacementId id, SlotId slot, SlotValue value) {
      if (const auto link = links[slot]) draft_.mark(draft_.atom(id), {*link, value + 1});
    });
  }

  template <class Visit>
  void for_each_live_put(Visit visit) const {
    for (PlacementId id(0); id < model_.placements.size(); ++id.index) {
      if (!draft_.is_live(draft_.atom(id))) continue;
      for_each_put(model_, id, [&](SlotId slot, SlotValue value) { visit(id, slot, value); });
    }
  }

  // An optional cell is secondary, unless a rule must see it stay bare or a placement on it would
  // have no primary item.
  std::vector<bool> primary_cells() const {
    std::vector<bool> primary(model_.cells.size());
    for (CellId cell(0); cell < model_.cells.size(); ++cell.index) {
      const SlotId slot = model_.cover_slot(cell);
      const AtomId bare = draft_.atom(slot, kBare);
      primary[cell] =
          !draft_.is_live(bare) || draft_.has_marks(bare) || draft_.needs(slot).no_default;
    }
    const std::vector<bool> by_nature = primary;
    for (PlacementId id(0); id < model_.placements.size(); ++id.index) {
      const std::span<const CellId> cells = model_.cells_of(id);
      if (draft_.is_live(draft_.atom(id)) && !has_primary_mark(draft_, draft_.atom(id)) &&
          std::ranges::none_of(cells, [&](CellId cell) { return by_nature[cell]; })) {
        primary[cells[0]] = true;
      }
    }
    return primary;
  }

  void write_placement(PlacementId id) {
    for (const CellId cell : model_.cells_of(id)) {
      writer_.add({cell_items_[cell]});
      writer_.decide(model_.cover_slot(cell), id);
    }
    writer_.add_marks(draft_.atom(id));
    for_each_put(model_, id, [&](SlotId slot, SlotValue value) {
      if (put_[slot]) decide(slot, value);
    });
    writer_.end_option();
  }

  void write_unknown(SlotId slot) {
    const std::vector<SlotValue> values = draft_.values(slot);
    if (write_with_default(slot, values)) return;
    const std::uint32_t item = draft_.add_item({.reason = {Reason::Kind::Value, slot}});
    for (const SlotValue value : values) write_value(item, slot, value);
  }

  // An unknown needs no item if it is fixed, or is one option that is taken or not.
  bool write_with_default(SlotId slot, const std::vector<SlotValue>& values) {
    const auto plain = std::ranges::find_if(
        values, [&](SlotValue value) { return !draft_.has_marks(draft_.atom(slot, value)); });
    if (plain == values.end() || values.size() > 2) return false;
    if (values.size() == 2) {
      const SlotValue other = values[plain == values.begin() ? 1 : 0];
      if (draft_.needs(slot).no_default || !has_primary_mark(draft_, draft_.atom(slot, other))) {
        return false;
      }
      decide(slot, other);
      writer_.end_option();
    }
    writer_.set_default(slot, *plain);
    return true;
  }

  void write_table(const Chain& chain) {
    const ChainStep& table = chain.steps[0];
    const std::uint32_t item = draft_.add_item({.reason = chain.reason});
    for (const Move& move : table.moves) {
      writer_.add({item});
      const std::span<const std::uint32_t> tuple = table.tuple(move);
      for (std::size_t at = 0; at < tuple.size(); ++at) {
        assert(table.inputs[at].members[tuple[at]].size() == 1);
        decide(table.inputs[at].slot, table.inputs[at].members[tuple[at]][0]);
      }
      writer_.end_option();
    }
  }

  void write_value(std::uint32_t item, SlotId slot, SlotValue value) {
    writer_.add({item});
    decide(slot, value);
    writer_.end_option();
  }

  void decide(SlotId slot, SlotValue value) {
    writer_.decide(slot, value);
    writer_.add_marks(draft_.atom(slot, value));
  }

  Draft& draft_;
  const Model& model_;
  OptionWriter& writer_;
  std::vector<bool> put_;  // Per unknown, whether placements decide it.
  std::vector<std::uint32_t> cell_items_;
};

}  // namespace

void write_slot_options(Draft& draft, OptionWriter& writer, const std::vector<Chain>& deciding,
                        const std::vector<SlotId>& order) {
  SlotOptions options(draft, writer);
  options.write_packing();
  options.write_unknowns(deciding, order);
}

}  // namespace pzl
