// The true shapes of cells, in units of about one cell. x runs right, y down the page and z up.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "show/draw/look.hpp"

namespace pzl {

struct Vec {
  double x = 0, y = 0, z = 0;

  friend Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend Vec operator*(Vec a, double k) { return {a.x * k, a.y * k, a.z * k}; }
  friend double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
  friend auto operator<=>(const Vec&, const Vec&) = default;

  // By a quarter, clockwise on the page.
  Vec turned() const { return {-y, x}; }
};

inline Vec unit_of(Vec way) { return way * (1 / std::sqrt(dot(way, way))); }

using Polygon = std::vector<Vec>;

// A rectangle on the page.
struct PageBox {
  void include(Vec point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }

  Vec low{HUGE_VAL, HUGE_VAL}, high{-HUGE_VAL, -HUGE_VAL};
};

inline constexpr double kBallRadius = 0.5;

Vec mean_of(const Polygon& corners);

// Equal for points that differ only by rounding error.
Point snapped(Vec point);

// The middle of the cell at a place in the plan.
Vec cell_centre(Look look, Point plan);

// Round the centre, at half height. A ball's is the square that it fits in.
Polygon cell_outline(const Lattice& lattice, Look look, Point cell);

// Round the centre. A ball has none.
std::vector<Polygon> cell_faces(const Lattice& lattice, Look look, Point cell);

}  // namespace pzl
