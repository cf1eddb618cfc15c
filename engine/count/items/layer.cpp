#include "engine/count/items/layer.hpp"

#include <algorithm>

namespace pzl::bitset {

inline std::size_t Layer::home_of(const Word* state) const {
  Word hash = 0;
  for (std::size_t word = 0; word < state_words_; ++word) {
    hash = (hash ^ state[word] ^ (state[word] >> 29)) * 0x9e3779b97f4a7c15;
  }
  return hash >> hash_shift_;
}

// The first slot from the state's home on that is empty or holds it.
inline std::uint32_t& Layer::slot_for(const Word* state) {
  for (std::size_t at = home_of(state);; at = (at + 1) & (slots_.size() - 1)) {
    std::uint32_t& slot = slots_[at];
    if (slot == kNoIndex) return slot;
    const Word* other = row(slot);
    Word differences = 0;
    for (std::size_t word = 0; word < state_words_; ++word)
      differences |= other[word] ^ state[word];
    if (differences == 0) return slot;
  }
}

inline void Layer::add(const Word* state, std::span<const Word> count) {
  std::uint32_t& slot = slot_for(state);
  if (slot == kNoIndex) {
    slot = static_cast<std::uint32_t>(size_++);
    Word* words = &rows_[slot * row_words()];
    words[row_words() - 1] = 0;
    for (std::size_t word = 0; word < state_words_; ++word) *words++ = state[word];
    for (const Word word : count) *words++ = word;
    return;
  }
  Word* words = &rows_[slot * row_words() + state_words_];
  UInt128 carry = 0;
  for (const Word word : count) {
    carry += UInt128{*words} + word;
    *words++ = static_cast<Word>(carry);
    carry >>= 64;
  }
  if (carry != 0) ++*words;
}

// Lets the waits for memory overlap: first those for the slots, then those for their rows.
void Layer::fetch_ahead(const Word* states, std::size_t count) const {
  for (std::size_t at = 0; at < count; ++at) {
    __builtin_prefetch(&slots_[home_of(states + at * state_words_)]);
  }
  for (std::size_t at = 0; at < count; ++at) {
    __builtin_prefetch(
        row(std::min<std::size_t>(slots_[home_of(states + at * state_words_)], size_)));
  }
}

void Layer::add(const Word* children, std::span<const std::uint32_t> parents, const Layer& last) {
  if (is_large()) fetch_ahead(children, parents.size());
  for (const std::uint32_t parent : parents) {
    add(children, last.count(parent));
    children += state_words_;
  }
}

void Layer::reset(std::size_t state_words, std::size_t count_words) {
  state_words_ = state_words;
  count_words_ = count_words;
  size_ = room_ = 0;
}

bool Layer::reserve(std::size_t states, std::size_t bytes) {
  const std::size_t words = states * row_words(), slots = std::bit_ceil(2 * states);
  // While a vector grows, its old memory is still held.
  const std::size_t needed = this->bytes() + (words > rows_.capacity() ? 8 * words : 0) +
                             (slots > slots_.capacity() ? 4 * slots : 0);
  if (needed > bytes || states >= kNoIndex) return false;
  rows_.reserve(words);
  rows_.resize(std::max(words, rows_.size()));
  slots_.assign(slots, kNoIndex);
  hash_shift_ = 64 - std::countr_zero(slots);
  room_ = states;
  for (std::uint32_t index = 0; index < size_; ++index) {
    if (index + 16 < size_) __builtin_prefetch(&slots_[home_of(row(index + 16))]);
    std::size_t at = home_of(row(index));
    while (slots_[at] != kNoIndex) at = (at + 1) & (slots - 1);
    slots_[at] = index;
  }
  return true;
}

UInt128 Layer::bound_on_total() const {
  UInt128 bound = size_;
  for (std::size_t index = 0; index < size_; ++index) bound += count(index).back();
  return bound;
}

Integer Layer::total() const {
  const Integer base = Integer::from_wide(UInt128{1} << 64);
  Integer sum;
  for (std::size_t word = count_words_; word-- > 0;) {
    sum *= base;
    for (std::size_t index = 0; index < size_; ++index) sum += count(index)[word];
  }
  return sum;
}

}  // namespace pzl::bitset
