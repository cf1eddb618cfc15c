// The steps from a lattice's definition to its tables, for lattice.cpp.
#pragma once

#include <array>
#include <span>

#include "engine/geometry/lattice.hpp"

namespace pzl {

// All the whole-number sums of some steps, such as a lattice's shifts.

inline constexpr std::array<std::int64_t Point::*, 3> kAxes{&Point::x, &Point::y, &Point::z};

// Kept in Hermite normal form, which is the same for any steps that have the same sums.
class Steps {
 public:
  // Entry a is zero on the axes after a. It is positive on axis a, or else all zero.
  using Basis = std::array<Point, 3>;

  // A point is its residue plus times[a] of each entry of the basis.
  struct Split {
    Point residue;
    std::array<std::int64_t, 3> times{};
  };

  // Bounds the basis, and so keeps all later arithmetic inside 128 bits.
  static constexpr std::int64_t kLongest = 100'000;

  // Nothing if the basis would be longer than kLongest on some axis.
  static std::optional<Steps> spanned_by(std::span<const Point> steps);

  const Basis& basis() const { return basis_; }
  // Residues lie in [0, period) on this axis. With a period of 0 they may lie anywhere.
  std::int64_t period(std::size_t axis) const { return basis_[axis].*kAxes[axis]; }
  Split split(Point point) const;
  bool contains(Point step) const { return split(step).residue == Point{}; }

  friend bool operator==(const Steps&, const Steps&) = default;

 private:
  Basis basis_{};
};

// The sum of times[a] of each entry of `steps`.
Point combination(const Steps::Basis& steps, const std::array<std::int64_t, 3>& times);

// The cells of a lattice, tabulated on one repeat of its pattern.

using SiteId = Id<struct SiteTag>;

// A cell of the repeat. It stands for every cell that is a sum of periods away.
struct PatternSite {
  Point at;
  std::string flavour;
  std::vector<Point> neighbours;  // As steps from `at`, ascending.
};

class Pattern {
 public:
  struct Place {
    SiteId site;  // Not valid if the point is no cell.
    std::array<std::int64_t, 3> periods{};
  };

  // Throws LatticeFault.
  explicit Pattern(const LatticeDefinition& definition);

  const Steps& shifts() const { return shifts_; }
  // The shifts; and if the cells go on along an axis that no shift follows, a step along that too.
  const Steps& periods() const { return periods_; }
  // In reading order; never empty.
  const std::vector<PatternSite>& sites() const { return sites_; }
  Place locate(Point point) const;
  // In reading order.
  std::vector<Point> neighbours(Point cell) const;

  // Where a definition is compared with its tables. Empty for a built-in one.
  const std::vector<Point>& window() const { return window_; }
  // "(2, 3)", for messages.
  std::string name(Point point) const;

 private:
  void repeat_with(const std::vector<Point>& periods);
  std::vector<Point> endless_axes() const;
  void find_sites(const LatticeDefinition& definition);
  void choose_window();
  void check_flavours(const LatticeDefinition& definition) const;
  std::vector<Point> written_neighbours(const LatticeDefinition& definition, Point cell) const;
  void find_neighbours(const LatticeDefinition& definition);

  std::size_t axes_;
  Steps shifts_, periods_;
  Point low_, size_;             // The box of residues that is tabulated.
  std::vector<SiteId> site_at_;  // Per position of the box, in reading order.
  std::vector<PatternSite> sites_;
  std::vector<Point> window_;
};

// Whether a point that a definition gave is near enough for sums of such points to be safe.
bool within_reach(Point point);

// The motions of a lattice, as tables.

// A turn need not be affine (the triangles' sixth turn is so only for each flavour), but it carries
// shifts to shifts. So its effect on one repeat and on the periods says all there is to say.
struct Motion {
  std::vector<Point> sites;  // The image of each site.
  Steps::Basis periods{};    // The image of each period.

  Point apply(const Pattern& pattern, Point cell) const {
    const Pattern::Place place = pattern.locate(cell);
    return sites[place.site] + combination(periods, place.periods);
  }
  friend bool operator==(const Motion&, const Motion&) = default;
};

struct MotionGroup {
  std::vector<Motion> motions;  // The identity, the other turns, and then the mirror motions.
  std::size_t turns = 0;        // With the identity.
};

// Checks the turns and the mirror, and finds all that they generate. Throws LatticeFault.
MotionGroup generate_motions(const LatticeDefinition& definition, const Pattern& pattern);

}  // namespace pzl
