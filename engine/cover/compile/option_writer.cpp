#include "engine/cover/compile/option_writer.hpp"

#include <algorithm>
#include <cassert>
#include <unordered_map>

namespace pzl {

OptionWriter::OptionWriter(Draft& draft) : draft_(draft) {
  matrix_.defaults.assign(draft.model().slot_count(), kOpen);
}

std::uint32_t OptionWriter::witness(std::uint32_t claim) {
  if (claim >= witnesses_.size()) witnesses_.resize(claim + 1, kNoWitness);
  if (witnesses_[claim] == kNoWitness) {
    witnesses_[claim] = draft_.add_secondary_item(
        {.reason = draft_.items()[claim].reason, .role = Item::Role::Witness, .detail = claim});
  }
  return witnesses_[claim];
}

void OptionWriter::add_witness_of(AtomId atom, Entry mark) {
  if (mark.item < witnesses_.size() && witnesses_[mark.item] != kNoWitness) {
    add({witnesses_[mark.item], atom + 1});
  }
}

void OptionWriter::add_marks(AtomId atom) {
  draft_.for_each_mark(atom, [&](Entry mark) {
    add(mark);
    add_witness_of(atom, mark);
  });
}

void OptionWriter::add_coloured_marks(AtomId atom) {
  draft_.for_each_mark(atom, [&](Entry mark) {
    if (mark.colour != 0) add(mark);
    add_witness_of(atom, mark);
  });
}

void OptionWriter::end_option() {
  draft_.throw_if_stopped();
  std::ranges::sort(entries_, {}, &Entry::item);
  const auto agree = [](Entry a, Entry b) {
    return a.item == b.item && a.colour == b.colour && a.colour != 0;
  };
  entries_.erase(std::unique(entries_.begin(), entries_.end(), agree), entries_.end());
  if (std::ranges::adjacent_find(entries_, {}, &Entry::item) == entries_.end()) {
    assert(std::ranges::any_of(entries_, [&](Entry e) { return draft_.items()[e.item].primary; }));
    matrix_.entries.insert(matrix_.entries.end(), entries_.begin(), entries_.end());
    matrix_.entry_starts.push_back(matrix_.entries.size());
    matrix_.decisions.insert(matrix_.decisions.end(), decisions_.begin(), decisions_.end());
    matrix_.decision_starts.push_back(matrix_.decisions.size());
  }
  entries_.clear();
  decisions_.clear();
}

Matrix OptionWriter::finish(std::uint32_t first_leading) {
  number_items(first_leading);
  number_colours();
  return std::move(matrix_);
}

void OptionWriter::number_items(std::uint32_t first_leading) {
  const std::vector<Item>& items = draft_.items();
  std::vector<std::uint32_t> numbers(items.size());
  matrix_.items.reserve(items.size());
  for (const bool primary : {true, false}) {
    for (std::size_t turn = 0; turn < items.size(); ++turn) {
      const std::size_t at = (first_leading + turn) % items.size();
      if (items[at].primary != primary) continue;
      numbers[at] = static_cast<std::uint32_t>(matrix_.items.size());
      matrix_.items.push_back(items[at]);
      matrix_.primary_count += primary;
    }
  }
  for (Item& item : matrix_.items) {
    if (item.role == Item::Role::Witness) item.detail = numbers[item.detail.small()];
  }
  for (Entry& entry : matrix_.entries) entry.item = numbers[entry.item];
  const auto entries = matrix_.entries.begin();
  for (std::size_t option = 0; option < matrix_.option_count(); ++option) {
    std::ranges::sort(entries + static_cast<std::ptrdiff_t>(matrix_.entry_starts[option]),
                      entries + static_cast<std::ptrdiff_t>(matrix_.entry_starts[option + 1]), {},
                      &Entry::item);
  }
}

// Each item's colours become 1, 2, 3, ...
void OptionWriter::number_colours() {
  std::unordered_map<std::uint64_t, std::uint32_t> numbers;
  std::vector<std::uint32_t> counts(matrix_.items.size());
  for (Entry& entry : matrix_.entries) {
    if (entry.colour == 0) continue;
    assert(!matrix_.items[entry.item].primary);
    std::uint32_t& number = numbers[std::uint64_t{entry.item} << 32 | entry.colour];
    if (number == 0) number = ++counts[entry.item];
    entry.colour = number;
  }
}

}  // namespace pzl
