// All the whole-number sums of some steps, however long they are.
#pragma once

#include <array>
#include <span>

#include "base/integer.hpp"
#include "engine/geometry/lattice.hpp"

namespace pzl {

// Euclid's algorithm multiplies lengths on the way to a short basis, so rows are exact.
using ExactStep = std::array<Integer, 3>;

class ExactSteps {
 public:
  explicit ExactSteps(std::span<const Point> steps);

  // In Hermite normal form: row a is zero after axis a, and positive on it or else all zero.
  const std::array<ExactStep, 3>& rows() const { return rows_; }
  // The same for any two points that differ by a sum of the steps, and for no others.
  ExactStep residue(Point point) const;
  bool contains(Point step) const { return residue(step) == ExactStep{}; }

 private:
  std::array<ExactStep, 3> rows_;
};

}  // namespace pzl
