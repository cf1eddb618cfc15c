// Collects the options of a draft, and then numbers everything as Matrix promises.
#pragma once

#include <algorithm>
#include <cassert>
#include <unordered_map>
#include <vector>

#include "engine/cover/compile/draft.hpp"

namespace pzl {

class OptionWriter {
 public:
  explicit OptionWriter(Draft& draft) : draft_(draft) {
    matrix_.defaults.assign(draft.model().slot_count(), kOpen);
  }

  // A secondary item whose colour tells which atom covers a claimed value. Options that only read
  // an atom cannot cover its claims, but can agree on who does. Ask before `add_marks` is used.
  std::uint32_t witness(std::uint32_t claim) {
    if (claim >= witnesses_.size()) witnesses_.resize(claim + 1, kNoWitness);
    if (witnesses_[claim] == kNoWitness) {
      witnesses_[claim] = draft_.add_secondary_item(
          {.reason = draft_.items()[claim].reason, .role = Item::Role::Witness, .detail = claim});
    }
    return witnesses_[claim];
  }

  // These add to the option under way.
  void add(Entry entry) { entries_.push_back(entry); }
  void decide(SlotId slot, SlotValue value) { decisions_.push_back({slot, value}); }

  // For an option that decides the atom.
  void add_marks(AtomId atom) {
    draft_.for_each_mark(atom, [&](Entry mark) {
      add(mark);
      add_witness_of(atom, mark);
    });
  }

  // For an option that only reads it.
  void add_coloured_marks(AtomId atom) {
    draft_.for_each_mark(atom, [&](Entry mark) {
      if (mark.colour != 0) add(mark);
      add_witness_of(atom, mark);
    });
  }

  // Keeps the option unless it clashes with itself.
  void end_option() {
    draft_.throw_if_stopped();
    std::ranges::sort(entries_, {}, &Entry::item);
    const auto agree = [](Entry a, Entry b) {
      return a.item == b.item && a.colour == b.colour && a.colour != 0;
    };
    entries_.erase(std::unique(entries_.begin(), entries_.end(), agree), entries_.end());
    if (std::ranges::adjacent_find(entries_, {}, &Entry::item) == entries_.end()) {
      assert(
          std::ranges::any_of(entries_, [&](Entry e) { return draft_.items()[e.item].primary; }));
      matrix_.entries.insert(matrix_.entries.end(), entries_.begin(), entries_.end());
      matrix_.entry_starts.push_back(matrix_.entries.size());
      matrix_.decisions.insert(matrix_.decisions.end(), decisions_.begin(), decisions_.end());
      matrix_.decision_starts.push_back(matrix_.decisions.size());
    }
    entries_.clear();
    decisions_.clear();
  }

  void set_default(SlotId slot, SlotValue value) { matrix_.defaults[slot] = value; }

  // The items from `first_leading` on come first among their kind, and so win ties in the search.
  Matrix finish(std::uint32_t first_leading) {
    number_items(first_leading);
    number_colours();
    return std::move(matrix_);
  }

 private:
  static constexpr std::uint32_t kNoWitness = UINT32_MAX;

  void add_witness_of(AtomId atom, Entry mark) {
    if (mark.item < witnesses_.size() && witnesses_[mark.item] != kNoWitness) {
      add({witnesses_[mark.item], atom + 1});
    }
  }

  void number_items(std::uint32_t first_leading) {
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
      draft_.throw_if_stopped();
      std::ranges::sort(entries + static_cast<std::ptrdiff_t>(matrix_.entry_starts[option]),
                        entries + static_cast<std::ptrdiff_t>(matrix_.entry_starts[option + 1]), {},
                        &Entry::item);
    }
  }

  // Each item's colours become 1, 2, 3, ...
  void number_colours() {
    std::unordered_map<std::uint64_t, std::uint32_t> numbers;
    std::vector<std::uint32_t> counts(matrix_.items.size());
    for (Entry& entry : matrix_.entries) {
      if (entry.colour == 0) continue;
      draft_.throw_if_stopped();
      assert(!matrix_.items[entry.item].primary);
      std::uint32_t& number = numbers[std::uint64_t{entry.item} << 32 | entry.colour];
      if (number == 0) number = ++counts[entry.item];
      entry.colour = number;
    }
  }

  Draft& draft_;
  Matrix matrix_;
  std::vector<Entry> entries_;
  std::vector<Choice> decisions_;
  std::vector<std::uint32_t> witnesses_;  // Per item.
};

}  // namespace pzl
