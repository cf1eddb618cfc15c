// The states of a layered count, each with the number of ways to reach it.
#pragma once

#include <cstring>
#include <span>
#include <vector>

#include "engine/count/block.hpp"

namespace pzl::layered {

using Word = std::uint64_t;

// Most are so few that a call of memcpy, or a vector loop, would cost more than the copy.
inline void copy_words(const Word* from, std::size_t count, Word* to) {
  if (count == 1) {
    *to = *from;
  } else if (count >= 2 && count <= 4) {
    std::memcpy(to, from, 2 * sizeof(Word));
    std::memcpy(to + count - 2, from + count - 2, 2 * sizeof(Word));
  } else {
    std::copy_n(from, count, to);
  }
}

// A hash table of rows, numbered in the order they were added. A row is a key and then a count,
// lowest word first. Keys are looked up in batches, so that many cache misses overlap. It throws
// GiveUp rather than pass the meter's limit on memory.
class StateTable {
 public:
  static constexpr unsigned kNameBits = 28;

  explicit StateTable(Meter& meter) : rows_(meter), index_(meter) {}
  // One of many slices. Its memory is cleared by the first to add to it, who then has it in the
  // cache. Nothing may be looked for until then, or until a `reset`.
  StateTable(Meter& meter, Arena& arena, std::size_t key_words, std::size_t count_words,
             std::size_t expected_rows)
      : rows_(meter, &arena),
        index_(meter, &arena),
        key_words_(key_words),
        stride_(key_words + count_words),
        expected_(expected_rows),
        is_slice_(true) {}

  // Empties the table, but keeps its memory.
  void reset(std::size_t key_words, std::size_t count_words, std::size_t expected_rows = 0);
  // A better guess at its size, for when it next grows.
  void expect(std::size_t rows) { expected_ = rows; }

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

  struct Match {
    std::size_t key;  // Its place among those that were asked for.
    const Word* count;
  };
  // The keys that have rows. There is a table for each key, or one for them all.
  static std::span<const Match> find(std::span<const StateTable* const> tables, const Word* keys,
                                     std::size_t count, std::vector<Match>& room);

  // Reading each row's count as several of `length` words, the sum of them all is below this, in
  // units of their last word.
  UInt128 bound_on_total(std::size_t length) const;

 private:
  // kKey is the length of a key, or 0 if it is not known until it runs.
  template <std::size_t kKey>
  struct View;
  template <std::size_t kKey, class Fresh, class Known>
  void insert(const Word* keys, std::size_t count, Fresh fresh, Known known);
  template <std::size_t kCount>
  void add_counts(const Word* keys, std::span<const Word* const> counts, std::size_t length);
  template <std::size_t kKey, class ViewOf>
  static std::size_t find_with(ViewOf view_of, const Word* keys, std::size_t count, Match* matches);
  void make_room(std::size_t more_rows);
  void grow(std::size_t rows);

  Block rows_, index_;
  std::size_t key_words_ = 0, stride_ = 0;
  std::size_t size_ = 0, capacity_ = 0, expected_ = 0;
  std::size_t shift_ = 0, row_mask_ = 0;  // The index has `row_mask_` + 1 entries.
  bool is_slice_ = false;
};

// The number that these words spell, lowest first.
Integer count_in(const Word* words, std::size_t length);

}  // namespace pzl::layered
