#include "engine/count/state_table.hpp"

#include <algorithm>
#include <bit>
#include <cassert>

namespace pzl::layered {

template <std::size_t kKey>
inline Word StateTable::hash(const Word* key) const {
  Word bits = 0;
  for (std::size_t i = 0; i < (kKey > 0 ? kKey : key_words_); ++i) {
    bits = (bits ^ key[i]) * 0x9e3779b97f4a7c15;
    bits ^= bits >> 32;
  }
  return bits * 0xbf58476d1ce4e5b9;
}

// The key's entry in the index, which is 0 if it has no row.
template <std::size_t kKey>
inline std::uint32_t& StateTable::entry(const Word* wanted, Word hash) const {
  for (std::size_t at = home(hash);; at = (at + 1) & row_mask_) {
    std::uint32_t& found = index()[at];
    if (found == 0) return found;
    if (!may_match(found, hash)) continue;
    const Word* other = key(row_in(found));
    Word differences = 0;
    for (std::size_t i = 0; i < (kKey > 0 ? kKey : key_words_); ++i)
      differences |= other[i] ^ wanted[i];
    if (differences == 0) return found;
  }
}

// Returns the new row's count, which is not set.
template <std::size_t kKey>
inline Word* StateTable::append(const Word* fresh, Word hash, std::uint32_t& entry) {
  assert(entry == 0 && size_ < capacity_);
  const std::size_t length = kKey > 0 ? kKey : key_words_;
  Word* row = key(size_);
  entry = entry_for(size_++, hash);
  for (std::size_t i = 0; i < length; ++i) row[i] = fresh[i];
  return row + length;
}

// First the entries are fetched ahead, and then the rows that they most likely stand for.
template <std::size_t kKey, class Visit>
inline void StateTable::for_each_entry(const Word* keys, std::size_t count, Visit visit) const {
  const std::size_t words = kKey > 0 ? kKey : key_words_;
  if (hashes_.size() < count) hashes_.resize(count);
  Word* const hashes = hashes_.data();
  for (std::size_t at = 0; at < count; ++at) {
    hashes[at] = hash<kKey>(keys + at * words);
    __builtin_prefetch(index() + home(hashes[at]));
  }
  for (std::size_t at = 0; at < count && is_large(); ++at) {
    const std::uint32_t first = index()[home(hashes[at])];
    __builtin_prefetch(key(may_match(first, hashes[at]) && first != 0 ? row_in(first) : 0));
  }
  for (std::size_t at = 0; at < count; ++at) visit(at, entry<kKey>(keys + at * words, hashes[at]));
}

template <std::size_t kKey, std::size_t kCount>
void StateTable::add_batch(const Word* keys, std::span<const Word* const> counts,
                           std::size_t length) {
  const std::size_t read = kCount > 0 ? kCount : length;
  const bool is_longer = kCount == 0 && length < count_words();
  for_each_entry<kKey>(keys, counts.size(), [&](std::size_t at, std::uint32_t& found) {
    const Word* more = counts[at];
    if (found == 0) {
      Word* sum = append<kKey>(keys + at * (kKey > 0 ? kKey : key_words_), hashes_[at], found);
      std::copy_n(more, read, sum);
      if (is_longer) sum[read] = 0;
      return;
    }
    Word* sum = count(row_in(found));
    Word carry = 0;
    for (std::size_t word = 0; word < read; ++word) {
      const UInt128 both = UInt128{sum[word]} + more[word] + carry;
      sum[word] = static_cast<Word>(both);
      carry = static_cast<Word>(both >> 64);
    }
    assert(carry == 0 || is_longer);
    if (is_longer) sum[read] += carry;
  });
}

// Short keys and counts, by far the most common, get code of their own.
void StateTable::add(const Word* keys, std::span<const Word* const> counts, std::size_t length) {
  assert(length == count_words() || length + 1 == count_words());
  make_room(counts.size());
  if (count_words() == 1) {
    key_words_ == 1 ? add_batch<1, 1>(keys, counts, 1) : add_batch<0, 1>(keys, counts, 1);
  } else if (key_words_ == 1 && length == 2 && count_words() == 2) {
    add_batch<1, 2>(keys, counts, 2);
  } else {
    key_words_ == 1 ? add_batch<1, 0>(keys, counts, length) : add_batch<0, 0>(keys, counts, length);
  }
}

void StateTable::find(const Word* keys, std::span<const Word*> counts) const {
  const auto note = [&](std::size_t at, std::uint32_t found) {
    counts[at] = found == 0 ? nullptr : count(row_in(found));
  };
  key_words_ == 1 ? for_each_entry<1>(keys, counts.size(), note)
                  : for_each_entry<0>(keys, counts.size(), note);
}

void StateTable::reach(const Word* keys, std::span<Word*> counts) {
  make_room(counts.size());
  for_each_entry<0>(keys, counts.size(), [&](std::size_t at, std::uint32_t& found) {
    if (found == 0)
      std::fill_n(append<0>(keys + at * key_words_, hashes_[at], found), count_words(), 0);
    counts[at] = count(row_in(found));
  });
}

std::size_t StateTable::name(const Word* key) {
  if (size_ >> kNameBits != 0) throw GiveUp();
  make_room(1);
  const Word bits = hash<0>(key);
  std::uint32_t& found = entry<0>(key, bits);
  if (found == 0) std::fill_n(append<0>(key, bits, found), count_words(), 0);
  return row_in(found);
}

UInt128 StateTable::bound_on_total(std::size_t length) const {
  UInt128 bound = 0;
  for (std::size_t top = length - 1; top < count_words(); top += length) {
    for (std::size_t row = 0; row < size_; ++row) bound += count(row)[top];
    bound += size_;
  }
  return bound;
}

void StateTable::reset(std::size_t key_words, std::size_t count_words, std::size_t expected_rows) {
  key_words_ = key_words;
  stride_ = key_words + count_words;
  size_ = 0;
  grow(expected_rows);
}

void StateTable::make_room(std::size_t more_rows) {
  if (size_ + more_rows > capacity_) grow(std::max(2 * capacity_, size_ + more_rows));
}

void StateTable::grow(std::size_t rows) {
  if (rows > INT32_MAX) throw GiveUp();
  capacity_ = std::max<std::size_t>(rows, 4);
  rows_.reserve(capacity_ * stride_ * sizeof(Word), size_ * stride_ * sizeof(Word));
  // While the index is small enough for the CPU's cache, it may as well be sparse.
  constexpr std::size_t kFewRows = 1 << 16;
  const std::size_t entries = std::bit_ceil((capacity_ <= kFewRows ? 4 : 2) * capacity_);
  shift_ = 64 - std::countr_zero(entries);
  row_mask_ = entries - 1;
  index_.reserve(entries * sizeof(std::uint32_t));
  std::fill_n(index(), entries, 0);
  for (std::size_t row = 0; row < size_; ++row) {
    constexpr std::size_t kAhead = 16;
    if (row + kAhead < size_) __builtin_prefetch(index() + home(hash<0>(key(row + kAhead))));
    const Word bits = hash<0>(key(row));
    std::size_t at = home(bits);
    while (index()[at] != 0) at = (at + 1) & row_mask_;
    index()[at] = entry_for(row, bits);
  }
}

Integer count_in(const Word* words, std::size_t length) {
  while (length > 1 && words[length - 1] == 0) --length;
  if (length == 1) return words[0];
  if (length == 2) return Integer::from_wide(UInt128{words[1]} << 64 | words[0]);
  const std::size_t half = length / 2;
  return count_in(words + half, length - half) * power(2, 64 * half) + count_in(words, half);
}

}  // namespace pzl::layered
