// A matrix by columns: for each item, its options as a sparse set of bits.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/cover/matrix.hpp"

namespace pzl::bitset {

using Word = std::uint64_t;

inline constexpr std::uint32_t kNoIndex = UINT32_MAX;

constexpr Word bit_of(std::size_t index) { return Word{1} << (index % 64); }
constexpr std::size_t words_for(std::size_t bits) { return (bits + 63) / 64; }

// The index of the lowest bit of `bits`, which is word number `word` of a longer set.
constexpr std::uint32_t lowest_index(std::size_t word, Word bits) {
  return static_cast<std::uint32_t>(word * 64 + std::countr_zero(bits));
}

// A word of a sparse set that is not zero.
struct Chunk {
  std::uint32_t word = 0;
  Word bits = 0;
};

template <class Visit>
void for_each_index(std::span<const Chunk> set, Visit visit) {
  for (const Chunk& chunk : set) {
    for (Word bits = chunk.bits; bits != 0; bits &= bits - 1) visit(lowest_index(chunk.word, bits));
  }
}

inline bool is_optional_cell(const Item& item) {
  return !item.primary && item.reason.kind == Reason::Kind::Cover && item.role == Item::Role::Whole;
}

// The matrix must outlive it.
class Columns {
 public:
  explicit Columns(const Matrix& matrix);

  const Matrix& matrix() const { return matrix_; }
  // Words ascend.
  std::span<const Chunk> options_of(std::uint32_t item) const { return column(item); }
  // Calls visit(word, bits) for the options that have the entry's item, but not with its colour.
  template <class Visit>
  void for_each_clash(const Entry& entry, Visit visit) const {
    const auto agreeing = entry.colour == 0 ? std::span<const Chunk>() : column(column_of(entry));
    auto next = agreeing.begin();
    for (const Chunk& chunk : options_of(entry.item)) {
      const Word spared = next != agreeing.end() && next->word == chunk.word ? (next++)->bits : 0;
      visit(chunk.word, chunk.bits & ~spared);
    }
  }

  // Entries with the same item and colour have the same index, which is below `size`.
  std::uint32_t index_of(const Entry& entry) const {
    return entry.colour == 0 ? entry.item : static_cast<std::uint32_t>(column_of(entry));
  }
  std::size_t size() const { return starts_.size() - 1; }

  std::uint32_t colour_count(std::uint32_t item) const {
    return colour_starts_[item + 1] - colour_starts_[item];
  }
  // Where the entry's colour comes among those of its item, from 0.
  std::uint32_t colour_rank(const Entry& entry) const;

 private:
  std::span<const Chunk> column(std::size_t index) const {
    return {chunks_.data() + starts_[index], chunks_.data() + starts_[index + 1]};
  }
  std::size_t column_of(const Entry& coloured) const {
    return matrix_.items.size() + colour_starts_[coloured.item] + colour_rank(coloured);
  }
  void list_colours();
  template <class Visit>
  void for_each_one(Visit visit) const;

  const Matrix& matrix_;
  std::vector<std::uint32_t> colour_starts_, colours_;
  // One column per item, then one per colour of each item.
  std::vector<std::size_t> starts_;
  std::vector<Chunk> chunks_;
};

}  // namespace pzl::bitset
