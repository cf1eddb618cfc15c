#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "base/hash.hpp"
#include "engine/geometry/definition.hpp"

namespace pzl {
namespace {

constexpr std::size_t kMostTurns = 1000;
constexpr std::size_t kMostTableEntries = 10'000'000;
// Keeps the image of any coordinate within the limits inside 64 bits.
constexpr std::int64_t kLongestPeriodImage = 100'000'000;

Point image_of_step(const Pattern& pattern, const Motion& motion, Point step) {
  return combination(motion.periods, pattern.periods().split(step).times);
}

bool is_bounded(const Motion& motion) {
  return std::ranges::all_of(motion.periods, [](Point p) {
    return std::max({std::abs(p.x), std::abs(p.y), std::abs(p.z)}) <= kLongestPeriodImage;
  });
}

// One `turn` or `mirror` line.
class Generator {
 public:
  Generator(const Pattern& pattern, const std::function<Point(Point)>& written,
            LatticeFault::Line line, std::size_t index)
      : pattern_(&pattern), written_(&written), line_(line), index_(index) {
    tabulate();
    check_shifts();
    check_one_to_one();
    check_neighbours();
  }

  const Motion& motion() const { return motion_; }

  [[noreturn]] void refuse(const std::string& fault) const {
    const char* subject = line_ == LatticeFault::Line::Mirror ? "this mirror " : "this turn ";
    throw LatticeFault(line_, index_, subject + fault);
  }

 private:
  std::string name(Point point) const { return pattern_->name(point); }

  Point image(Point cell) const {
    const Point found = (*written_)(cell);
    if (!within_reach(found)) {
      refuse(
          fmt::format("carries {} past the limit of 1,000,000,000 for a coordinate", name(cell)));
    }
    if (!pattern_->locate(found).site.valid()) {
      refuse(fmt::format("carries the cell {} to {}, which is no cell", name(cell), name(found)));
    }
    return found;
  }

  void tabulate() {
    for (const PatternSite& site : pattern_->sites()) motion_.sites.push_back(image(site.at));
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const Point period = pattern_->periods().basis()[axis];
      if (period == Point{}) continue;
      motion_.periods[axis] = image(pattern_->sites()[0].at + period) - motion_.sites[0];
    }
    if (!is_bounded(motion_)) refuse("stretches a shift past the limit of 100,000,000");
  }

  void check_shifts() const {
    for (const Steps* steps : {&pattern_->shifts(), &pattern_->periods()}) {
      for (const Point shift : steps->basis()) {
        const Point step = image_of_step(*pattern_, motion_, shift);
        if (steps->contains(step)) continue;
        refuse(fmt::format("carries the step {} to {}, which is no shift of the lattice",
                           name(shift), name(step)));
      }
    }
    for (const Point point : pattern_->window()) {
      if (!pattern_->locate(point).site.valid()) continue;
      const Point found = image(point);
      const Point expected = motion_.apply(*pattern_, point);
      if (found == expected) continue;
      refuse(
          fmt::format("does not carry shifts to shifts: it takes {} to {}, where the cells "
                      "nearer the origin call for {}",
                      name(point), name(found), name(expected)));
    }
  }

  void check_one_to_one() const {
    std::vector<bool> reached(motion_.sites.size());
    for (const Point cell : motion_.sites) reached[pattern_->locate(cell).site] = true;
    if (std::ranges::count(reached, false) > 0 ||
        Steps::spanned_by(motion_.periods) != pattern_->periods()) {
      refuse("is not one-to-one: each cell must be the image of exactly one cell");
    }
  }

  void check_neighbours() const {
    for (std::size_t i = 0; i < motion_.sites.size(); ++i) {
      const Point cell = pattern_->sites()[i].at;
      const std::vector<Point> allowed = pattern_->neighbours(motion_.sites[i]);
      for (const Point neighbour : pattern_->neighbours(cell)) {
        const Point other = motion_.apply(*pattern_, neighbour);
        if (std::ranges::binary_search(allowed, other)) continue;
        refuse(
            fmt::format("carries the neighbours {} and {} to {} and {}, which are not neighbours",
                        name(cell), name(neighbour), name(motion_.sites[i]), name(other)));
      }
    }
  }

  const Pattern* pattern_;
  const std::function<Point(Point)>* written_;
  LatticeFault::Line line_;
  std::size_t index_;
  Motion motion_;
};

// Shifted so that the first site goes to a residue: motions that differ by a shift come out equal.
Motion composed(const Pattern& pattern, const Motion& first, const Motion& second) {
  Motion both = first;
  for (Point& cell : both.sites) cell = second.apply(pattern, cell);
  for (Point& period : both.periods) period = image_of_step(pattern, second, period);
  const Point shift = both.sites[0] - pattern.shifts().split(both.sites[0]).residue;
  for (Point& cell : both.sites) cell = cell - shift;
  return both;
}

std::uint64_t motion_hash(const Motion& motion) {
  std::uint64_t hash = 0;
  for (const Point point : motion.sites) hash = hash_onto(hash, PointHash()(point));
  for (const Point point : motion.periods) hash = hash_onto(hash, PointHash()(point));
  return hash;
}

// The group of the generators so far. It grows one line at a time, so a fault has a line to blame.
class Closure {
 public:
  explicit Closure(const Pattern& pattern) : pattern_(pattern) {
    Motion identity{{}, pattern.periods().basis()};
    for (const PatternSite& site : pattern.sites()) identity.sites.push_back(site.at);
    insert(std::move(identity));
  }

  void extend(const Generator& generator, std::size_t most) {
    if (!insert(composed(pattern_, motions_[0], generator.motion()))) return;
    generators_.push_back(generator.motion());
    for (std::size_t done = 0; done < motions_.size(); ++done) {
      for (const Motion& next : generators_) {
        insert(composed(pattern_, motions_[done], next));
        if (motions_.size() > most || !is_bounded(motions_.back())) {
          generator.refuse(
              "never comes round, or not soon enough: the limit for a lattice is 1,000 distinct "
              "turns, shifts aside");
        }
        if (motions_.size() * pattern_.sites().size() > kMostTableEntries) {
          generator.refuse("passes the limit of 10,000,000 for motions times cells in one repeat");
        }
      }
    }
  }

  std::size_t size() const { return motions_.size(); }
  std::vector<Motion> take() { return std::move(motions_); }

 private:
  bool insert(Motion motion) {
    const std::uint64_t hash = motion_hash(motion);
    for (auto [at, end] = known_.equal_range(hash); at != end; ++at) {
      if (motions_[at->second] == motion) return false;
    }
    known_.emplace(hash, motions_.size());
    motions_.push_back(std::move(motion));
    return true;
  }

  const Pattern& pattern_;
  std::vector<Motion> generators_, motions_;
  std::unordered_multimap<std::uint64_t, std::size_t> known_;
};

}  // namespace

MotionGroup generate_motions(const LatticeDefinition& definition, const Pattern& pattern) {
  Closure closure(pattern);
  for (std::size_t i = 0; i < definition.turns.size(); ++i) {
    closure.extend(Generator(pattern, definition.turns[i], LatticeFault::Line::Turn, i),
                   kMostTurns);
  }
  const std::size_t turns = closure.size();
  if (definition.mirror) {
    closure.extend(Generator(pattern, definition.mirror, LatticeFault::Line::Mirror, 0),
                   2 * kMostTurns);
  }
  return {closure.take(), turns};
}

}  // namespace pzl
