#include "engine/explain/hint/marks.hpp"

#include <algorithm>

namespace pzl::hint {

void add_to(Claim& claim, const Loss& loss) {
  auto at = std::ranges::lower_bound(claim, loss.word, {}, &Loss::word);
  if (at == claim.end() || at->word != loss.word) at = claim.insert(at, loss);
  at->values |= loss.values;
}

Losses one_by_one(std::span<const Loss> losses) {
  Losses singles;
  for (const Loss& loss : losses) {
    for (const int position : backtrack::Bits{loss.values})
      singles.push_back({loss.slot, loss.word, backtrack::bit(position)});
  }
  return singles;
}

Marks::Marks(const Model& model) : codes_(model) {
  for (SlotId slot(0); slot < model.unknowns.size(); ++slot.index) {
    const auto span = static_cast<std::int64_t>(codes_.span(slot));
    for (std::int64_t from = 0; from < span; from += 64)
      words_.push_back(span <= 64 ? codes_.used(slot) : ~backtrack::from_bit(span - from));
    first_.push_back(words_.size());
    sizes_.push_back(static_cast<std::uint32_t>(model.domain(slot).values.size()));
  }
}

std::uint32_t Marks::count(std::span<const Loss> losses) const {
  std::uint32_t count = 0;
  for (const Loss& loss : losses) count += backtrack::size_of(left(loss));
  return count;
}

Loss Marks::one(SlotId slot, SlotValue value) const {
  const std::optional<std::int64_t> position = codes_.position_of(slot, value);
  if (!position) return {slot};
  return {slot, static_cast<std::uint32_t>(*position / 64), backtrack::bit(*position % 64)};
}

Loss Marks::first(SlotId slot, const ValueSet& liked) const {
  for (std::uint32_t word = 0; word < words(slot).size(); ++word) {
    const Mask values =
        left({slot, word, liked.empty() ? backtrack::kAll : liked[index(slot, word)]});
    if (values != 0) return {slot, word, values & -values};
  }
  return first(slot);
}

Claim Marks::among(SlotId slot, const ValueSet& set, bool inside) const {
  Claim found;
  for (std::uint32_t word = 0; word < words(slot).size(); ++word) {
    const Mask in = set[index(slot, word)], values = left({slot, word, inside ? in : ~in});
    if (values != 0) found.push_back({slot, word, values});
  }
  return found;
}

Claim Marks::others(std::span<const Loss> kept) const {
  const SlotId slot = kept[0].slot;
  Claim rest;
  for (std::uint32_t word = 0; word < words(slot).size(); ++word) {
    Mask values = words(slot)[word];
    for (; !kept.empty() && kept[0].word == word; kept = kept.subspan(1)) values &= ~kept[0].values;
    if (values != 0) rest.push_back({slot, word, values});
  }
  return rest;
}

std::vector<SlotValue> Marks::values(std::span<const Loss> losses) const {
  std::vector<SlotValue> values;
  for (const Loss& loss : losses) {
    for (const int position : backtrack::Bits{left(loss)})
      values.push_back(codes_.value_at(loss.slot, std::int64_t{64} * loss.word + position));
  }
  return values;
}

bool Marks::lose(Loss loss, RuleId cause) {
  loss.values = left(loss);
  if (loss.values == 0) return true;
  const std::uint32_t count = backtrack::size_of(loss.values);
  if (count == sizes_[loss.slot]) return false;
  sizes_[loss.slot] -= count;
  words_[first_[loss.slot] + loss.word] &= ~loss.values;
  trail_.push_back({loss, cause});
  return true;
}

bool Marks::lose_all(std::span<const Loss> losses, RuleId cause) {
  return std::ranges::all_of(losses, [&](const Loss& loss) { return lose(loss, cause); });
}

void Marks::undo(std::size_t length) {
  for (; trail_.size() > length; trail_.pop_back()) {
    const Loss& loss = trail_.back().loss;
    sizes_[loss.slot] += backtrack::size_of(loss.values);
    words_[first_[loss.slot] + loss.word] |= loss.values;
  }
}

}  // namespace pzl::hint
