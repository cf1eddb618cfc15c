// From a part to options, by table where the part is just givens.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/cover/decisions.hpp"

namespace pzl::bitset {

// Each primary item is covered exactly once, no cell is optional, and nothing is left to checks.
// Then a part only forces options and rules them out.
bool is_plain(const Matrix& matrix);

class GivenOptions {
 public:
  // The index must outlive it.
  GivenOptions(const Matrix& matrix, const DecisionIndex& index);

  // As DecisionIndex::restriction, but the forced options may repeat, and are in any order.
  void translate(const Part& part, Restriction& restriction) const;

 private:
  const DecisionIndex& index_;
  std::vector<std::uint32_t> options_, starts_{0};  // By slot, then by value.
};

}  // namespace pzl::bitset
