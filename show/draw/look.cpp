#include "show/draw/look.hpp"

namespace pzl {
namespace {

// The steps to a cell's neighbours, in reading order. Nothing if it is no cell.
using Contacts = std::optional<std::vector<Point>>;

Contacts expected_contacts(Look look, Point at) {
  const bool even = (at.x + at.y + at.z) % 2 == 0;
  const Point north{0, -1}, west{-1, 0}, east{1, 0}, south{0, 1};
  switch (look.shape) {
    case Look::Shape::Hexagons:
      if (look.lean > 0) return {{north, north + east, west, east, south + west, south}};
      return {{north + west, north, west, east, south, south + east}};
    case Look::Shape::Triangles:
      if (points_up(look.plan(at))) return {{west, east, south}};
      return {{north, west, east}};
    case Look::Shape::Balls:
      if (!even) return std::nullopt;
      return {{north + west, north + east, south + west, south + east}};
    default:
      if ((at.x + at.y) % 2 != 0) return {{north, west, east, south}};
      if ((at.x + at.z) % 2 == 0) return {{{0, 0, -1}, north, west, east, south}};
      return {{north, west, east, south, {0, 0, 1}}};
  }
}

// Only pyramids are told by what they touch in other layers.
Contacts actual_contacts(const Lattice& lattice, Look look, Point at) {
  if (!lattice.is_cell(at)) return std::nullopt;
  std::vector<Point> steps;
  for (const Point other : lattice.neighbours(at)) {
    if (other.z == at.z || look.shape == Look::Shape::Pyramids) steps.push_back(other - at);
  }
  return steps;
}

bool looks_like(const Lattice& lattice, Look look) {
  constexpr std::int64_t kProbe = 6;
  const std::int64_t layers = lattice.axes() == 3 ? 2 : 1;
  for (std::int64_t i = 0; i < kProbe * kProbe * layers; ++i) {
    const Point at{i % kProbe, i / kProbe % kProbe, i / kProbe / kProbe};
    if (actual_contacts(lattice, look, at) != expected_contacts(look, at)) return false;
  }
  return true;
}

}  // namespace

Look look_of(const Lattice& lattice) {
  using Kind = Look::Shape;
  for (const Look look :
       {Look{Kind::Hexagons, 1}, Look{Kind::Hexagons, -1}, Look{Kind::Triangles, 0},
        Look{Kind::Triangles, 1}, Look{Kind::Balls}, Look{Kind::Pyramids}}) {
    if (looks_like(lattice, look)) return look;
  }
  return {};
}

}  // namespace pzl
