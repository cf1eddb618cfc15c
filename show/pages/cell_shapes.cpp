#include "show/pages/cell_shapes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace pzl {
namespace {

using std::numbers::sqrt2;
using std::numbers::sqrt3;

constexpr double kTriangleSide = 1.5;
constexpr double kTriangleHeight = kTriangleSide * sqrt3 / 2;

// Clockwise from the upper left.
constexpr std::array<Point, 4> kDiagonals{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};

Vec as_vec(Point point) {
  return {static_cast<double>(point.x), static_cast<double>(point.y), static_cast<double>(point.z)};
}

bool touch(const Lattice& lattice, Point a, Point b) {
  return lattice.is_cell(a) && std::ranges::binary_search(lattice.neighbours(a), b);
}

// Where just one pair of diagonal cells are neighbours, their corner opens into a short side
// between them. Its length is that which makes octagons regular.
Polygon square_outline(const Lattice& lattice, Point cell) {
  constexpr double kCut = (sqrt2 - 1) / 2;
  Polygon outline;
  for (const Point way : kDiagonals) {
    const bool ours = touch(lattice, cell, cell + way);
    const bool theirs = touch(lattice, cell + Point{way.x, 0}, cell + Point{0, way.y});
    const Vec corner = as_vec(way) * 0.5, along = as_vec({-way.y, way.x}) * kCut;
    if (ours && !theirs) {
      outline.insert(outline.end(), {corner - along, corner + along});
    } else {
      outline.push_back(theirs && !ours ? corner - as_vec(way) * kCut : corner);
    }
  }
  return outline;
}

std::vector<Polygon> prism_faces(const Polygon& outline) {
  const Vec up{0, 0, 0.5};
  std::vector<Polygon> faces(2);
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec a = outline[i], b = outline[(i + 1) % outline.size()];
    faces[0].push_back(a - up);
    faces[1].push_back(a + up);
    faces.push_back({a - up, b - up, b + up, a + up});
  }
  return faces;
}

// All edges have length 2, so every cell is a unit square at half height.
std::vector<Polygon> pyramid_faces(Point cell) {
  const double floor = (cell.x + cell.z) % 2 == 0 ? -sqrt2 / 2 : sqrt2 / 2;
  if ((cell.x + cell.y) % 2 != 0) {
    const Vec west{-1, 0, floor}, east{1, 0, floor}, north{0, -1, -floor}, south{0, 1, -floor};
    return {{west, east, north}, {west, east, south}, {north, south, west}, {north, south, east}};
  }
  std::vector<Polygon> faces(1);
  for (std::size_t i = 0; i < 4; ++i) {
    const Vec a = as_vec(kDiagonals[i]) + Vec{0, 0, floor};
    faces[0].push_back(a);
    faces.push_back({a, as_vec(kDiagonals[(i + 1) % 4]) + Vec{0, 0, floor}, {0, 0, -floor}});
  }
  return faces;
}

}  // namespace

Vec mean_of(const Polygon& corners) {
  Vec sum;
  for (const Vec corner : corners) sum = sum + corner;
  return sum * (1 / static_cast<double>(corners.size()));
}

Point snapped(Vec point) {
  constexpr double kFineness = 48;
  return {std::llround(point.x * kFineness), std::llround(point.y * kFineness),
          std::llround(point.z * kFineness)};
}

Vec cell_centre(Look look, Point plan) {
  const Vec at = as_vec(plan);
  switch (look.shape) {
    case Look::Shape::Hexagons:
      return {at.x / 2, at.y * sqrt3 / 2, at.z};
    case Look::Shape::Triangles:
      return {at.x * kTriangleSide / 2, (at.y + (points_up(plan) ? 2 : 1) / 3.0) * kTriangleHeight,
              at.z};
    case Look::Shape::Balls:
      return at * (kBallRadius * sqrt2);
    case Look::Shape::Pyramids:
      return {at.x, at.y, at.z * sqrt2};
    default:
      return at;
  }
}

Polygon cell_outline(const Lattice& lattice, Look look, Point cell) {
  if (look.shape == Look::Shape::Hexagons) {
    const double side = 1 / sqrt3;
    return {{0, -side}, {0.5, -side / 2}, {0.5, side / 2},
            {0, side},  {-0.5, side / 2}, {-0.5, -side / 2}};
  }
  if (look.shape == Look::Shape::Triangles) {
    const double base = kTriangleHeight / (points_up(look.plan(cell)) ? 3 : -3);
    return {{0, -2 * base}, {kTriangleSide / 2, base}, {-kTriangleSide / 2, base}};
  }
  if (look.shape == Look::Shape::Squares) return square_outline(lattice, cell);
  return {{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}};
}

std::vector<Polygon> cell_faces(const Lattice& lattice, Look look, Point cell) {
  if (look.shape == Look::Shape::Balls) return {};
  if (look.shape == Look::Shape::Pyramids) return pyramid_faces(cell);
  return prism_faces(cell_outline(lattice, look, cell));
}

}  // namespace pzl
