// Which positions are cells, and which motions carry them onto each other.
#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/id.hpp"
#include "base/refusal.hpp"

namespace pzl {

// Points compare in reading order: by z, then y, then x.
struct Point {
  std::int64_t x = 0, y = 0, z = 0;

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend bool operator==(const Point&, const Point&) = default;
  friend std::strong_ordering operator<=>(const Point& a, const Point& b) {
    return a.z != b.z ? a.z <=> b.z : a.y != b.y ? a.y <=> b.y : a.x <=> b.x;
  }
};

struct PointHash {
  std::size_t operator()(Point point) const;
};

// A lattice as its author wrote it. The functions are called only while the Lattice is built.
struct LatticeDefinition {
  std::string name;
  bool built_in = false;
  int axes = 2;
  std::function<std::optional<std::string>(Point)> flavour;  // Nothing: not a cell.
  std::vector<Point> shifts;
  std::vector<std::function<Point(Point)>> turns;
  std::function<Point(Point)> mirror;                   // May be empty.
  std::function<std::vector<Point>(Point)> neighbours;  // May be empty.
};

// A definition that breaks the rules of lattices, with the line of it that is to blame.
struct LatticeFault : Refusal {
  enum class Line { Whole, Shift, Turn, Mirror, Neighbours };
  LatticeFault(Line blamed, std::size_t which, const std::string& message)
      : Refusal(message), line(blamed), index(which) {}
  Line line;
  std::size_t index;
};

// A motion of a lattice, shifts aside. Motion 0 is the identity.
using MotionId = Id<struct MotionTag>;

// Immutable and cheap to copy.
class Lattice {
 public:
  // A placeholder for puzzles with no board. Only `name` and `axes` may be called on it.
  Lattice() = default;
  // Throws LatticeFault.
  explicit Lattice(const LatticeDefinition& definition);

  const std::string& name() const;
  int axes() const;

  bool is_cell(Point point) const;
  // These two take a cell.
  const std::string& flavour(Point cell) const;
  std::vector<Point> neighbours(Point cell) const;
  // Whether the lattice's shifts add up to this step.
  bool is_shift(Point step) const;
  // The one point near the origin that stands for all those that differ from `point` by a shift.
  Point residue(Point point) const;
  // The cells that are their own residues, in reading order. Nothing if they are endless.
  std::optional<std::vector<Point>> unit_cells() const;

  std::size_t motion_count() const;
  // Whether the motion cannot be made from shifts and turns alone.
  bool is_mirror(MotionId motion) const;
  Point move(MotionId motion, Point cell) const;

 private:
  struct Tables;
  std::shared_ptr<const Tables> tables_;
};

}  // namespace pzl
