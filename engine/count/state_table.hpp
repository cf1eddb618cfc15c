// The states of a layered count, each with the number of ways to reach it.
#pragma once

#include <span>
#include <vector>

#include "engine/count/block.hpp"

namespace pzl::layered {

using Word = std::uint64_t;

// A hash table of rows, numbered in the order they were added. A row is a key and then a count,
// lowest word first. Keys are looked up in batches, so that many cache misses overlap. It throws
// GiveUp rather than pass the meter's limit on memory.
class StateTable {
 public:
  static constexpr unsigned kNameBits = 28;

  explicit StateTable(Meter& meter) : rows_(meter), index_(meter) {}

  // Empties the table, but keeps its memory.
  void reset(std::size_t key_words, std::size_t count_words, std::size_t expected_rows = 0);

  std::size_t size() const { return size_; }
  // Whether it is too large for the processor's nearer caches.
  bool is_large() const { return size_ > (1 << 15); }
  std::size_t key_words() const { return key_words_; }
  std::size_t count_words() const { return stride_ - key_words_; }
  Word* key(std::size_t row) const { return rows_.as<Word>() + row * stride_; }
  Word* count(std::size_t row) const { return key(row) + key_words_; }

  // The number of the row with this key, which fits kNameBits. A new row has the count 0.
  std::size_t name(const Word* key);
  // Gives the count of each key, as `name` would find or add it. They last until the next is added.
  void reach(const Word* keys, std::span<Word*> counts);
  // Adds each of the counts to that of a key; the keys come one after another. The counts have
  // `length` words, which is this table's length or one less, and the sums must fit.
  void add(const Word* keys, std::span<const Word* const> counts, std::size_t length);
  // Gives the count of each key, or null.
  void find(const Word* keys, std::span<const Word*> counts) const;

  // Reading each row's count as several of `length` words, the sum of them all is below this, in
  // units of their last word.
  UInt128 bound_on_total(std::size_t length) const;

 private:
  // kKey and kCount are the lengths of a key and a count, or 0 if they are not known until it runs.
  template <std::size_t kKey>
  Word hash(const Word* key) const;
  template <std::size_t kKey>
  std::uint32_t& entry(const Word* wanted, Word hash) const;
  template <std::size_t kKey>
  Word* append(const Word* fresh, Word hash, std::uint32_t& entry);
  template <std::size_t kKey, class Visit>
  void for_each_entry(const Word* keys, std::size_t count, Visit visit) const;
  template <std::size_t kKey, std::size_t kCount>
  void add_batch(const Word* keys, std::span<const Word* const> counts, std::size_t length);
  void make_room(std::size_t more_rows);
  void grow(std::size_t rows);

  // An entry of the index is 0, or its low bits are one more than a row's number. The others are
  // from its key's hash, which spares most looks at the wrong row.
  std::uint32_t entry_for(std::size_t row, Word hash) const {
    return static_cast<std::uint32_t>((row + 1) | (hash & ~row_mask_));
  }
  bool may_match(std::uint32_t entry, Word hash) const {
    return static_cast<std::uint32_t>(entry ^ hash) <= row_mask_;
  }
  std::size_t row_in(std::uint32_t entry) const { return (entry & row_mask_) - 1; }
  std::uint32_t* index() const { return index_.as<std::uint32_t>(); }
  std::size_t home(Word hash) const { return hash >> shift_; }

  Block rows_, index_;
  std::size_t key_words_ = 0, stride_ = 0;
  std::size_t size_ = 0, capacity_ = 0;
  std::size_t shift_ = 0, row_mask_ = 0;  // The index has `row_mask_` + 1 entries.
  mutable std::vector<Word> hashes_;      // Of the batch under way.
};

// The number that these words spell, lowest first.
Integer count_in(const Word* words, std::size_t length);

}  // namespace pzl::layered
