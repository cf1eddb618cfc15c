// A finite set of cells, which may wrap round: where shapes fit in it, and how it maps onto itself.
#pragma once

#include <array>
#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

#include "engine/geometry/cell_map.hpp"
#include "engine/geometry/shape.hpp"

namespace pzl {

// A motion of the lattice, followed by a shift that brings a region back onto itself.
struct RegionMotion {
  MotionId motion;
  CellMap image;
};

class Region {
 public:
  // `cells` are distinct and in reading order. Positions that differ by a sum of `wraps`, which are
  // shifts of the lattice, are one.
  Region(Lattice lattice, std::vector<Point> cells, std::vector<Point> wraps = {});

  bool wraps() const { return !wraps_.empty(); }
  bool are_one(Point a, Point b) const;
  // Two cells that are one. If there are any, the region is of no other use.
  std::optional<std::array<CellId, 2>> merged_cells() const;

  // The cell that is one with the point. Not `valid` if there is none.
  CellId find(Point point) const;
  // That cell's own position, or else the point.
  Point folded(Point point) const;
  // In reading order, each once.
  std::vector<CellId> neighbours(CellId cell) const;

  // Calls `visit` for each shift of a normalised shape that lies wholly inside without overlapping
  // itself, with the covered cells in the shape's own order. The first of them ascend from call to
  // call. `visit` may throw to end it.
  void for_each_fit(const Shape& shape, const std::function<void(std::span<const CellId>)>& visit,
                    const Stop& stop = Stop::never()) const;

  // Those that carry the region and its wraps onto themselves, by lattice motion, the identity
  // first. Without wraps, each lattice motion has one at most. Throws Refusal if there are too
  // many.
  std::vector<RegionMotion> motions(const Stop& stop = Stop::never()) const;

 private:
  struct Seams;
  class MotionFinder;

  void for_each_wrapped_fit(const Shape& shape,
                            const std::function<void(std::span<const CellId>)>& visit,
                            const Stop& stop) const;

  Lattice lattice_;
  std::vector<Point> cells_, wraps_;
  std::unordered_map<Point, CellId, PointHash> index_;
  std::shared_ptr<const Seams> seams_;  // Null without wraps.
};

}  // namespace pzl
