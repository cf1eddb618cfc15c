// What a lattice's cells look like. It is told from their neighbours, not from the lattice's name,
// so a user's own hexagons are drawn as hexagons.
#pragma once

#include "engine/geometry/lattice.hpp"

namespace pzl {

struct Look {
  enum class Shape { Squares, Hexagons, Triangles, Balls, Pyramids };

  Shape shape = Shape::Squares;
  // Hexagons: 1 if each row sits half a cell right of the one above, -1 if left.
  // Triangles: 0 if they point up where x + y is even, 1 if where it is odd.
  int lean = 0;

  // Where a cell is drawn. Along x, hexagons and triangles count in half widths.
  Point plan(Point cell) const {
    if (shape == Shape::Hexagons) return {2 * cell.x + lean * cell.y, cell.y, cell.z};
    return {cell.x + lean, cell.y, cell.z};
  }
};

// For triangles, by their place in the plan.
inline bool points_up(Point plan) { return (plan.x + plan.y) % 2 == 0; }

Look look_of(const Lattice& lattice);

}  // namespace pzl
