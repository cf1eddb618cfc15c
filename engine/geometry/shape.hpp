// Shapes on a lattice and the ways they can be turned.
#pragma once

#include <cstdint>
#include <vector>

#include "base/stop.hpp"
#include "engine/geometry/lattice.hpp"

namespace pzl {

enum class Turning { Fixed, OneSided, Reversible };

struct ShapeCell {
  static constexpr std::uint32_t kNoValue = UINT32_MAX;

  Point at;
  std::uint32_t put = kNoValue;  // The value put on the covered cell, as an index in its domain.

  friend auto operator<=>(const ShapeCell&, const ShapeCell&) = default;
};

using Shape = std::vector<ShapeCell>;

// In reading order and shifted to a standard place, so shapes that differ by a shift come out
// equal: the least corner of the bounding box is its own residue, which on a plain grid is (0, 0).
Shape normalised(const Lattice& lattice, Shape shape);

// The normalised image of a shape.
Shape moved(const Lattice& lattice, MotionId motion, const Shape& shape);

// The distinct normalised images that `turning` allows, sorted.
std::vector<Shape> orientations(const Lattice& lattice, const Shape& shape, Turning turning);

// Every connected shape of `size` cells, one per class under `turning`. `charge` hears of the work
// as it is done, in cells handled, and may throw to end it. Shapes compare by their cells in
// reading order: each comes in the least of its `orientations`, and the list ascends.
std::vector<Shape> polyforms(const Lattice& lattice, std::size_t size, Turning turning,
                             const std::function<void(std::uint64_t)>& charge);

}  // namespace pzl
