// The two loops of the dense tree that gain by instructions for counting and packing bits.
#pragma once

#include <cstdint>
#include <span>

#include "engine/cover/bitset/columns.hpp"
#include "engine/cover/bitset/vector/kernels.hpp"

namespace pzl::bitset {

// A column's number, and above it how many live options it has. So the least is the scarcest.
using Score = std::uint32_t;

inline constexpr int kColumnBits = 12;

constexpr std::uint32_t column_in(Score score) { return score & ((1U << kColumnBits) - 1); }
constexpr std::uint32_t count_in(Score score) { return score >> kColumnBits; }

// The words of a set outside which it is empty.
struct Extent {
  std::uint32_t first = 0, end = 0;
};

// Sets of `width` words each, one after another.
struct SetTable {
  const Word* words = nullptr;
  const Extent* extents = nullptr;
  std::size_t width = 0;
};

struct Census {
  bool has_empty = false;  // Then the rest is not set.
  std::size_t read = 0;    // Columns looked at.
  std::size_t open = 0;    // Those with several live options.
  Score least = UINT32_MAX;
};

// One word's part in packing the bits under a mask into a shorter set.
struct Squeeze {
  Word mask = 0;
  Word stays = 0;  // All ones, unless it fills its word of the shorter set.
  std::uint32_t from = 0, to = 0, shift = 0;
};

struct WordKernels {
  // Counts the live options of some columns. It scores in `open` those that have several, and sets
  // `lone` to the options that are a column's only one.
  Census (*take_census)(const SetTable& columns, std::span<const Score> some, const Word* live,
                        Score* open, Word* lone);
  // Writes one word past the shorter set.
  void (*squeeze)(std::span<const Squeeze> steps, const Word* set, Word* shorter);
  std::uint32_t (*count_common)(const Word* one, const Word* other, Extent extent);
};

// Those that go with a sweep's kernels. All give the same results.
const WordKernels& word_kernels_for(const Kernels& kernels);

}  // namespace pzl::bitset
