// The states of a frontier count between two stages, each with the number of ways to reach it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/integer.hpp"
#include "engine/cover/bitset/columns.hpp"

namespace pzl::bitset {

// A hash table. Counts are little-endian rows of words, all of one length.
class Layer {
 public:
  // It starts with one state of no words, reached in one way.
  Layer() = default;

  // Empties it, with no room yet. `count_words` is enough for every sum, and is that of the last
  // layer or one more.
  void reset(std::size_t state_words, std::size_t count_words);
  // Makes room for this many states in all, unless that takes more than `bytes`.
  bool reserve(std::size_t states, std::size_t bytes);
  // Adds the ways to reach each parent, a state of `last`, to those of its child. The children's
  // words come in a row, and there is room for them all.
  void add(const Word* children, std::span<const std::uint32_t> parents, const Layer& last);

  // Whether it is too large for the processor's nearer caches.
  bool is_large() const { return slots_.size() > (1 << 15); }
  std::size_t size() const { return size_; }
  std::size_t room() const { return room_ - size_; }
  std::size_t bytes() const { return 8 * rows_.capacity() + 4 * slots_.capacity(); }
  std::size_t count_words() const { return count_words_; }
  std::span<const Word> state(std::size_t index) const { return {row(index), state_words_}; }
  std::span<const Word> count(std::size_t index) const {
    return {row(index) + state_words_, count_words_};
  }

  // The sum of the counts is below this, in units of their last word.
  UInt128 bound_on_total() const;
  Integer total() const;

 private:
  const Word* row(std::size_t index) const { return &rows_[index * row_words()]; }
  std::size_t row_words() const { return state_words_ + count_words_; }
  std::size_t home_of(const Word* state) const;
  std::uint32_t& slot_for(const Word* state);
  void fetch_ahead(const Word* states, std::size_t count) const;
  void add(const Word* state, std::span<const Word> count);

  std::size_t state_words_ = 0, count_words_ = 1;
  std::size_t size_ = 1, room_ = 1;
  std::vector<Word> rows_{1};  // A state and then its count, in the order of arrival.
  std::vector<std::uint32_t> slots_;
  int hash_shift_ = 0;
};

}  // namespace pzl::bitset
