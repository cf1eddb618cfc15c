#include "engine/explain/check/openings.hpp"

#include <algorithm>

namespace pzl {

Openings::Openings(const Model& model, const std::vector<std::vector<SlotValue>>& covers,
                   const std::vector<SlotId>& open)
    : model_(model), covers_(covers) {
  for (const SlotId slot : open) {
    Opening& opening = openings_.emplace_back(Opening{slot});
    if (model.is_unknown(slot)) {
      opening.lots.assign(model.domain(slot).values.size(), Lot::InDoubt);
    } else {
      opening.lots.assign(model.pieces.size() + 1, Lot::Refuted);
      for (const SlotValue cover : covers[model.covered_cell(slot)])
        opening.lots[lot_index(slot, cover)] = Lot::InDoubt;
    }
    doubts_ += opening.doubts = std::ranges::count(opening.lots, Lot::InDoubt);
  }
}

std::size_t Openings::lot_index(SlotId slot, SlotValue value) const {
  if (model_.is_unknown(slot)) return value;
  return value == kBare ? model_.pieces.size() : model_.placements[value].piece.index;
}

void Openings::add_choices(SlotId slot, std::size_t index, bool denied, Part& part) const {
  if (model_.is_unknown(slot)) return part.push_back({slot, static_cast<SlotValue>(index), denied});
  for (const SlotValue cover : covers_[model_.covered_cell(slot)]) {
    if (lot_index(slot, cover) == index) part.push_back({slot, cover, denied});
  }
}

std::size_t Openings::settle(Opening& opening, SlotValue value, Lot lot) {
  Lot& known = opening.lots[lot_index(opening.slot, value)];
  if (known != Lot::InDoubt) return 0;
  known = lot;
  if (lot == Lot::Seen) ++opening.seen;
  --opening.doubts;
  --doubts_;
  return 1;
}

std::size_t Openings::witness(const Assignment& solution) {
  std::size_t news = 0;
  for (Opening& opening : openings_) news += settle(opening, solution[opening.slot], Lot::Seen);
  return news;
}

std::size_t Openings::refute(const Part& choices) {
  std::size_t news = 0;
  for (const Choice& choice : choices) {
    Opening& opening = *std::ranges::lower_bound(openings_, choice.slot, {}, &Opening::slot);
    news += settle(opening, choice.value, Lot::Refuted);
  }
  return news;
}

Openings::Opening& Openings::first_in_doubt() {
  while (openings_[first_].doubts == 0) ++first_;
  return openings_[first_];
}

Part Openings::in_doubt(std::size_t most, bool one_slot) {
  Part choices;
  first_in_doubt();
  for (Opening& opening :
       std::span(openings_).subspan(first_, one_slot ? 1 : std::dynamic_extent)) {
    for (std::size_t i = opening.settled_up_to; i < opening.lots.size(); ++i) {
      if (opening.lots[i] != Lot::InDoubt) {
        if (i == opening.settled_up_to) ++opening.settled_up_to;
        continue;
      }
      add_choices(opening.slot, i, false, choices);
      if (--most == 0) return choices;
    }
  }
  return choices;
}

Part Openings::guesses() {
  constexpr std::size_t kMostDenied = 64;
  Part guesses;
  for (const Opening& opening : openings_) {
    const Lot sought = opening.doubts > 0 ? Lot::InDoubt : Lot::Seen;
    std::size_t at = random_.below(opening.lots.size());
    while (opening.lots[at] != sought) at = (at + 1) % opening.lots.size();
    Part choices;
    add_choices(opening.slot, at, false, choices);
    const Choice guess = choices[random_.below(choices.size())];
    if (model_.is_unknown(opening.slot) && opening.seen <= kMostDenied) deny_seen(opening, choices);
    for (const Choice& choice : choices) {
      if (choice.denied ? choice.value != guess.value : choice == guess) guesses.push_back(choice);
    }
  }
  return guesses;
}

Part Openings::unseen_in_first() {
  Part denials;
  deny_seen(first_in_doubt(), denials);
  return denials;
}

void Openings::deny_seen(const Opening& opening, Part& part) const {
  for (std::size_t i = 0, left = opening.seen; left > 0; ++i) {
    if (opening.lots[i] != Lot::Seen) continue;
    add_choices(opening.slot, i, true, part);
    --left;
  }
}

Part Openings::sure_values() const {
  Part sure;
  for (const Opening& opening : openings_) {
    if (opening.seen > 1 || !model_.is_unknown(opening.slot)) continue;
    const auto seen = std::ranges::find(opening.lots, Lot::Seen);
    add_choices(opening.slot, seen - opening.lots.begin(), false, sure);
  }
  return sure;
}

std::vector<Candidates> Openings::candidates() const {
  std::vector<Candidates> all;
  for (const Opening& opening : openings_) {
    std::vector<std::uint32_t>& values = all.emplace_back(Candidates{opening.slot}).values;
    for (std::uint32_t i = 0; i < opening.lots.size(); ++i) {
      const bool is_bare = !model_.is_unknown(opening.slot) && i == model_.pieces.size();
      if (opening.lots[i] == Lot::Seen) values.push_back(is_bare ? kBare : i);
    }
  }
  return all;
}

}  // namespace pzl
