// Matrices for the tests, and a brute force that shares nothing with the searches.
#pragma once

#include <cstdint>
#include <vector>

#include "base/hash.hpp"
#include "engine/cover/decisions.hpp"

namespace pzl::testing {

using Options = std::vector<std::uint32_t>;
using Offsets = std::vector<std::pair<int, int>>;

// Slot i holds 1 if option i is taken, and otherwise 0.
struct Example {
  Model model;
  Matrix matrix;

  // Primary items come first.
  std::uint32_t add_primary(std::uint32_t fewest = 1, std::uint32_t most = 1);
  std::uint32_t add_secondary();
  void add_option(std::vector<Entry> entries);
};

// With ranges and colours, unless `plain`.
Example random_example(Random& random, bool plain);
// With ranges, colours, items that may stay bare and perhaps one that counts those. Any two options
// are likely to clash.
Example crowded_example(Random& random, std::uint32_t items, std::uint32_t options);
Part random_part(Random& random, const Example& example);
Example queens(std::uint32_t size);
// Any number of each of the shapes, as they are given. The cells are numbered in a random order.
Example tilings(int width, int height, const std::vector<Offsets>& shapes, bool optional = false);

Options options_in(const Assignment& assignment);
// Sorted, as is each solution.
std::vector<Options> brute_force(const Matrix& matrix, const Restriction& restriction);

}  // namespace pzl::testing
