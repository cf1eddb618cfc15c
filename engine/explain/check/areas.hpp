// Areas that bear one piece's name.
#pragma once

#include <span>
#include <vector>

#include "engine/explain/check/answer.hpp"
#include "engine/solve/solve.hpp"

namespace pzl {

// Cuts an area that bears one name into copies of that piece.

// Up to two ways to cover exactly these cells with some of these placements. Both lists ascend, and
// the placements are of one piece and lie inside the cells. Throws Stopped on request.
std::vector<std::vector<PlacementId>> ways_to_cut(const Model& model, std::span<const CellId> cells,
                                                  std::span<const PlacementId> placements,
                                                  const Stop& stop);

// The points in groups that hang together on the lattice, by their places in the list. The points
// are in reading order, and so is each group.
std::vector<std::vector<CellId>> connected_groups(const Lattice& lattice, std::vector<Point> points,
                                                  std::vector<Point> wraps = {});

// The outline of a shape, without the values that it puts.
Shape without_puts(Shape shape);

// What is wrong with cells that bear a piece's name and are not copies of it.
struct Misfit {
  std::string_view kind;  // "shape" or "turning".
  std::string detail;
};

// The cells ascend.
Misfit misfit(const Model& model, PieceId piece, std::span<const CellId> cells, bool one_copy);

}  // namespace pzl
