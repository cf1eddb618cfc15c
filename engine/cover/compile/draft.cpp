#include "engine/cover/compile/draft.hpp"

#include <algorithm>

#include "base/refusal.hpp"

namespace pzl {
namespace {

constexpr std::size_t kMostAtoms = 50'000'000;
constexpr std::size_t kMostMarks = 200'000'000;

}  // namespace

Draft::Draft(const Model& model, const Stop& stop, std::uint64_t budget)
    : Tabulator(model), stop_(stop), budget_(budget), needs_(model.slot_count()) {
  first_values_.reserve(model.unknowns.size());
  for (const DomainId domain : model.unknowns) {
    first_values_.push_back(first_placement_);
    first_placement_ += model.domains[domain].values.size();
  }
  first_bare_ = first_placement_ + model.placements.size();
  if (first_bare_ > kMostAtoms) {
    throw Refusal("as exact cover this has more than 50,000,000 options, the limit for a matrix");
  }
  live_.assign(first_bare_, true);
  if (model.has_pieces()) {
    covering_ = cover_values(model);
    for (const Cell& cell : model.cells) live_.push_back(cell.optional);
  }
  last_marks_.assign(live_.size(), kNoMark);
}

AtomId Draft::atom(SlotId slot, SlotValue value) const {
  if (model_.is_unknown(slot)) return AtomId(first_values_[slot] + value);
  return value == kBare ? AtomId(first_bare_ + model_.covered_cell(slot))
                        : atom(PlacementId(value));
}

std::vector<SlotValue> Draft::values(SlotId slot) const {
  std::vector<SlotValue> found;
  const auto offer = [&](SlotValue value) {
    if (is_live(atom(slot, value))) found.push_back(value);
  };
  if (model_.is_unknown(slot)) {
    const std::size_t size = model_.domain(slot).values.size();
    found.reserve(size);
    for (SlotValue value = 0; value < size; ++value) offer(value);
  } else {
    std::ranges::for_each(covering_[model_.covered_cell(slot)], offer);
  }
  return found;
}

std::uint32_t Draft::add_item(const Item& item) {
  items_.push_back(item);
  return static_cast<std::uint32_t>(items_.size() - 1);
}

std::uint32_t Draft::add_counting_item(Item item, std::size_t fewest, std::size_t most) {
  item.primary = fewest > 0 || most > 1;
  item.fewest = static_cast<std::uint32_t>(fewest);
  item.most = static_cast<std::uint32_t>(most);
  return add_item(item);
}

void Draft::mark(AtomId atom, Entry entry) {
  if (marks_.size() == kMostMarks) {
    throw Refusal("as exact cover this has more than 200,000,000 entries, the limit for a matrix");
  }
  marks_.push_back({entry, last_marks_[atom]});
  last_marks_[atom] = static_cast<std::uint32_t>(marks_.size() - 1);
}

void Draft::mark(SlotId slot, SlotValue value, Entry entry) {
  if (items_[entry.item].most > 1) needs_[slot].alone = true;
  mark(atom(slot, value), entry);
}

bool Draft::is_claim(std::uint32_t item) const {
  const Item& subject = items_[item];
  return subject.role == Item::Role::Value ||
         (subject.reason.kind == Reason::Kind::Tile && subject.role == Item::Role::Whole &&
          subject.most == 1);
}

}  // namespace pzl
