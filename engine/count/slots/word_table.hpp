// A hash table of rows of words, numbered in the order they were added.
#pragma once

#include <cstdint>

#include "engine/count/slots/block.hpp"

namespace pzl::layered {

using Word = std::uint64_t;

// A row is a key and then a value. Where a member takes kKey and kValue, these are their lengths if
// the caller knows them at compile time, or else 0.
class WordTable {
 public:
  static constexpr unsigned kRowBits = 28;

  explicit WordTable(Meter& meter) : rows_(meter), index_(meter) {}

  // Empties the table, but keeps its memory.
  void reset(std::size_t key_words, std::size_t value_words, std::size_t expected_rows = 0);

  std::size_t size() const { return size_; }
  std::size_t key_words() const { return key_words_; }
  std::size_t value_words() const { return stride_ - key_words_; }
  Word* key(std::size_t row) const { return rows_.as<Word>() + row * stride_; }
  Word* value(std::size_t row) const { return key(row) + key_words_; }

  // The number of the row with this key. A new row has the value 0.
  std::size_t name(const Word* key);

  void make_room(std::size_t more_rows) {
    if (size_ + more_rows > capacity_) grow(size_ + more_rows);
  }

  template <std::size_t kKey = 0>
  Word hash(const Word* key) const {
    Word bits = 0;
    for (std::size_t i = 0; i < (kKey > 0 ? kKey : key_words_); ++i) {
      bits = (bits ^ key[i]) * 0x9e3779b97f4a7c15;
      bits ^= bits >> 32;
    }
    return bits * 0xbf58476d1ce4e5b9;
  }
  void prefetch_entry(Word hash) const { __builtin_prefetch(index() + home(hash)); }
  // Of the row that the key most likely has.
  void prefetch_row(Word hash) const {
    const std::uint32_t first = index()[home(hash)];
    __builtin_prefetch(key(may_match(first, hash) && first != 0 ? row_in(first) : 0));
  }

  // The key's entry in the index, which is 0 if it has no row.
  template <std::size_t kKey = 0>
  std::uint32_t& entry(const Word* wanted, Word hash) const {
    for (std::size_t at = home(hash);; at = (at + 1) & row_mask_) {
      std::uint32_t& found = index()[at];
      if (found == 0 || (may_match(found, hash) && equal<kKey>(key(row_in(found)), wanted))) {
        return found;
      }
    }
  }
  std::size_t row_in(std::uint32_t entry) const { return (entry & row_mask_) - 1; }

  // Adds a row for a key whose entry is 0, and returns its value, which is not set. There must have
  // been room before the entry was found.
  template <std::size_t kKey = 0>
  Word* add(const Word* fresh, Word hash, std::uint32_t& entry) {
    const std::size_t length = kKey > 0 ? kKey : key_words_;
    Word* row = key(size_);
    entry = entry_for(size_++, hash);
    for (std::size_t i = 0; i < length; ++i) row[i] = fresh[i];
    return row + length;
  }

 private:
  // An entry's low bits are one more than a row's number. The others are from its key's hash, which
  // spares most looks at the wrong row.
  std::uint32_t entry_for(std::size_t row, Word hash) const {
    return static_cast<std::uint32_t>((row + 1) | (hash & ~row_mask_));
  }
  bool may_match(std::uint32_t entry, Word hash) const {
    return static_cast<std::uint32_t>(entry ^ hash) <= row_mask_;
  }
  std::uint32_t* index() const { return index_.as<std::uint32_t>(); }
  std::size_t home(Word hash) const { return hash >> shift_; }

  template <std::size_t kKey>
  bool equal(const Word* a, const Word* b) const {
    Word differences = 0;
    for (std::size_t i = 0; i < (kKey > 0 ? kKey : key_words_); ++i) differences |= a[i] ^ b[i];
    return differences == 0;
  }
  void grow(std::size_t rows);

  Block rows_, index_;
  std::size_t key_words_ = 0, stride_ = 0;
  std::size_t size_ = 0, capacity_ = 0;
  std::size_t shift_ = 0, row_mask_ = 0;  // The index has `row_mask_` + 1 entries.
};

}  // namespace pzl::layered
