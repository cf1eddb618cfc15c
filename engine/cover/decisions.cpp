#include "engine/cover/decisions.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>

#include "base/ambient_stop.hpp"
#include "base/lists.hpp"

namespace pzl {

DecisionIndex::DecisionIndex(const Model& model, const Matrix& matrix)
    : matrix_(matrix),
      starts_(model.slot_count() + 1),
      deciders_(matrix.decisions.size()),
      cell_items_(model.slot_count()) {
  for (const Choice& decision : matrix.decisions) ++starts_[decision.slot];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (auto option = static_cast<std::uint32_t>(matrix.option_count()); option-- > 0;) {
    AmbientStop::poll(option);
    for (const Choice& decision : matrix.decisions_of(option)) {
      deciders_[--starts_[decision.slot]] = {decision.value, option};
    }
  }
  for (std::size_t slot = 0; slot < model.slot_count(); ++slot) {
    const std::span<Decider> own(deciders_.data() + starts_[slot],
                                 starts_[slot + 1] - starts_[slot]);
    if (!std::ranges::is_sorted(own, {}, &Decider::value)) {
      std::ranges::sort(own, {}, &Decider::value);
    }
  }
  for (std::uint32_t index = matrix.primary_count; index < matrix.items.size(); ++index) {
    const Item& item = matrix.items[index];
    if (item.reason.kind == Reason::Kind::Cover && item.role == Item::Role::Whole) {
      cell_items_[model.cover_slot(CellId(item.reason.index))] = index;
    }
  }
}

std::span<const DecisionIndex::Decider> DecisionIndex::deciders(SlotId slot) const {
  return {deciders_.data() + starts_[slot], deciders_.data() + starts_[slot + 1]};
}

std::span<const DecisionIndex::Decider> DecisionIndex::deciders(SlotId slot,
                                                                SlotValue value) const {
  const std::span<const Decider> all = deciders(slot);
  return {std::ranges::lower_bound(all, value, {}, &Decider::value),
          std::ranges::upper_bound(all, value, {}, &Decider::value)};
}

Restriction DecisionIndex::restriction(const Part& part) const {
  Restriction result;
  for (const Choice& choice : part) restrict_by(choice, result);
  for (std::vector<std::uint32_t>* list : {&result.ruled_out, &result.forced, &result.promoted}) {
    sort_unique(*list);
  }
  for (const std::uint32_t option : result.forced) {
    if (std::ranges::binary_search(result.ruled_out, option)) result.impossible = true;
  }
  return result;
}

void DecisionIndex::restrict_by(const Choice& choice, Restriction& restriction) const {
  const std::span<const Decider> matching = deciders(choice.slot, choice.value);
  const bool is_default = matrix_.defaults[choice.slot] == choice.value;
  if (choice.denied) {
    for (const Decider& decider : matching) restriction.ruled_out.push_back(decider.option);
    if (is_default) forbid_default(choice.slot, restriction);
  } else if (matching.size() == 1) {
    restriction.forced.push_back(matching[0].option);
  } else if (matching.empty() && !is_default) {
    restriction.impossible = true;
  } else {
    for (const Decider& decider : deciders(choice.slot)) {
      if (decider.value != choice.value) restriction.ruled_out.push_back(decider.option);
    }
  }
}

// Only an optional cell has both a default and several options, one per placement.
void DecisionIndex::forbid_default(SlotId slot, Restriction& restriction) const {
  const std::span<const Decider> all = deciders(slot);
  if (all.empty()) {
    restriction.impossible = true;
  } else if (all.size() == 1) {
    restriction.forced.push_back(all[0].option);
  } else {
    assert(cell_items_[slot] >= matrix_.primary_count);
    restriction.promoted.push_back(cell_items_[slot]);
  }
}

std::optional<Choice> DecisionIndex::sole_choice(std::uint32_t option) const {
  for (const Choice& decision : matrix_.decisions_of(option)) {
    if (deciders(decision.slot, decision.value).size() == 1) return decision;
  }
  return std::nullopt;
}

}  // namespace pzl
