#include "engine/symmetry/orbits/literals.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "base/mapped.hpp"

namespace pzl::orbits {
namespace {

constexpr std::uint64_t kWorkPerLiteral = 100;

}  // namespace

Literals::Literals(const Model& model, Effort& effort) : Tabulator(model), effort_(effort) {
  effort.spend(static_cast<double>(kWorkPerLiteral * model.placement_cells.size()));
  if (model.has_pieces()) covers_ = cover_values(model);
  for (PlacementId id(0); id < model.placements.size(); ++id.index) {
    choices_.push_back({model.cover_slot(model.cells_of(id)[0]), id});
  }
  for (SlotId slot(0); slot < model.slot_count(); ++slot.index) {
    first_.push_back(static_cast<Literal>(choices_.size()));
    if (model.is_unknown(slot)) {
      const std::size_t size = model.domain(slot).values.size();
      effort.spend(static_cast<double>(kWorkPerLiteral * size));
      for (SlotValue value = 0; value < size; ++value) choices_.push_back({slot, value});
    } else if (model.cells[model.covered_cell(slot)].optional) {
      choices_.push_back({slot, kBare});
    }
  }
  live_.assign(choices_.size(), true);
}

Literal Literals::of(SlotId slot, SlotValue value) const {
  if (model_.is_unknown(slot)) return first_[slot] + value;
  return value == kBare ? first_[slot] : value;
}

std::vector<SlotValue> Literals::values(SlotId slot) const {
  const auto lives = [&](SlotValue value) { return is_live(of(slot, value)); };
  return model_.is_unknown(slot) ? indices_where(model_.domain(slot).values.size(), lives)
                                 : filtered(covers_[model_.covered_cell(slot)], lives);
}

void Literals::keep(SlotId slot, const std::vector<SlotValue>& kept) {
  for (const SlotValue value : values(slot)) {
    if (!std::ranges::binary_search(kept, value)) live_[of(slot, value)] = false;
  }
}

LiteralSum Literals::sum(std::span<const NodeId> terms, std::span<const Integer> weights,
                         int sign) {
  LiteralSum total;
  for (Share& each : shares(terms, weights)) {
    if (each.amounts.empty()) continue;
    spend(kWorkPerLiteral * each.amounts.size());
    for (Integer& amount : each.amounts) amount *= sign;
    const Integer least = *std::ranges::min_element(each.amounts);
    total.offset += least;
    for (std::size_t at = 0; at < each.values.size(); ++at) {
      const Integer more = each.amounts[at] - least;
      if (more != 0) total.weights[of(each.slot, each.values[at])] += more;
    }
  }
  return total;
}

std::vector<LiteralSum> Literals::takers(std::span<const NodeId> terms) {
  std::map<Integer, LiteralSum> by_value;
  for (const NodeId term : terms) {
    const Share each = share(term);
    spend(kWorkPerLiteral * each.amounts.size());
    if (each.slot == kNoSlot) by_value[each.amounts[0]].offset += 1;
    for (std::size_t at = 0; at < each.values.size(); ++at) {
      by_value[each.amounts[at]].weights[of(each.slot, each.values[at])] += 1;
    }
  }
  return mapped(by_value, [](const auto& entry) { return entry.second; });
}

}  // namespace pzl::orbits
