// The data and constant operands of random operations that read edges.
#pragma once

#include <vector>

#include "base/hash.hpp"
#include "base/integer.hpp"

namespace pzl::testing {

// The ends of so many edges, or of all if the cells have fewer pairs.
inline std::vector<Integer> random_edges(Random& random, int cells, std::size_t edges) {
  std::vector<Integer> ends;
  std::uint64_t pairs = cells * (cells - 1) / 2;
  for (int a = 0; a < cells; ++a) {
    for (int b = a + 1; b < cells; ++b) {
      if (random.below(pairs--) < edges - ends.size() / 2) ends.insert(ends.end(), {a, b});
    }
  }
  return ends;
}

// What follows the edges of an Op::Reach: a start, and then no cell, one, or any.
inline std::vector<int> random_reach(Random& random, int cells) {
  const auto any_cell = [&] { return static_cast<int>(random.below(cells)); };
  std::vector<int> named{any_cell()};
  const std::uint64_t style = random.below(3);
  if (style == 1) named.push_back(any_cell());
  for (int cell = 0; style == 2 && cell < cells; ++cell) {
    if (random.below(2) == 0) named.push_back(cell);
  }
  return named;
}

}  // namespace pzl::testing
