#include "engine/count/slots/word_table.hpp"

#include <algorithm>
#include <bit>

namespace pzl::layered {

void WordTable::reset(std::size_t key_words, std::size_t value_words, std::size_t expected_rows) {
  key_words_ = key_words;
  stride_ = key_words + value_words;
  size_ = 0;
  grow(expected_rows);
}

std::size_t WordTable::name(const Word* key) {
  make_room(1);
  const Word bits = hash(key);
  std::uint32_t& found = entry(key, bits);
  if (found == 0) std::fill_n(add(key, bits, found), value_words(), 0);
  return row_in(found);
}

void WordTable::grow(std::size_t rows) {
  if (rows > std::size_t{1} << kRowBits) throw GiveUp();
  capacity_ = std::bit_ceil(std::max<std::size_t>(rows, 4));
  rows_.reserve(capacity_ * stride_ * sizeof(Word), size_ * stride_ * sizeof(Word));

  // While the index is small enough for the CPU's cache, it may as well be sparse.
  constexpr std::size_t kFewRows = 1 << 16;
  const std::size_t entries = (capacity_ <= kFewRows ? 4 : 2) * capacity_;
  shift_ = 64 - std::countr_zero(entries);
  row_mask_ = entries - 1;
  index_.reserve(entries * sizeof(std::uint32_t));
  std::fill_n(index(), entries, 0);
  for (std::size_t row = 0; row < size_; ++row) {
    constexpr std::size_t kAhead = 16;
    if (row + kAhead < size_) prefetch_entry(hash(key(row + kAhead)));
    const Word bits = hash(key(row));
    std::size_t at = home(bits);
    while (index()[at] != 0) at = (at + 1) & row_mask_;
    index()[at] = entry_for(row, bits);
  }
}

}  // namespace pzl::layered
