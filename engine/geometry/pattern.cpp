#include <fmt/core.h>

#include <algorithm>

#include "base/hash.hpp"
#include "base/lists.hpp"
#include "engine/geometry/definition.hpp"

namespace pzl {
namespace {

using FaultLine = LatticeFault::Line;

constexpr std::int64_t kMostResidues = 100'000;

// Along an axis that no shift follows, the cells must either end within a search of this radius
// (by the number of such axes), as a strip's do, or repeat with a period that divides 12.
constexpr std::array<std::int64_t, 4> kSearchRadius{0, 64, 32, 12};
constexpr std::int64_t kSearchRim = 4;
constexpr std::int64_t kAssumedPeriod = 12;

[[noreturn]] void refuse_long_shifts() {
  throw LatticeFault(FaultLine::Shift, 0,
                     "the shifts are too long: the limit for one repeat of a lattice's pattern is "
                     "100,000 positions");
}

Steps steps_of(const std::vector<Point>& shifts) {
  const std::optional<Steps> steps = Steps::spanned_by(shifts);
  if (!steps) refuse_long_shifts();
  return *steps;
}

std::vector<Point> points_of_box(Point low, Point size) {
  std::vector<Point> points;
  for (std::int64_t z = 0; z < size.z; ++z) {
    for (std::int64_t y = 0; y < size.y; ++y) {
      for (std::int64_t x = 0; x < size.x; ++x) points.push_back(low + Point{x, y, z});
    }
  }
  return points;
}

std::optional<std::string> written_flavour(const LatticeDefinition& definition, Point point) {
  return definition.flavour ? definition.flavour(point) : std::string();
}

std::string flavour_words(const std::optional<std::string>& flavour) {
  return !flavour ? "no cell" : flavour->empty() ? "a cell" : '"' + *flavour + '"';
}

}  // namespace

bool within_reach(Point point) {
  constexpr std::int64_t kReach = 4'000'000'000;
  return std::ranges::all_of(
      kAxes, [&](auto axis) { return -kReach <= point.*axis && point.*axis <= kReach; });
}

Pattern::Pattern(const LatticeDefinition& definition)
    : axes_(definition.axes), shifts_(steps_of(definition.shifts)) {
  if (!std::ranges::all_of(definition.shifts, within_reach)) refuse_long_shifts();
  repeat_with(definition.shifts);
  find_sites(definition);
  if (std::vector<Point> periods = endless_axes(); !periods.empty()) {
    periods.insert(periods.end(), definition.shifts.begin(), definition.shifts.end());
    repeat_with(periods);
    find_sites(definition);
  }
  if (!definition.built_in) choose_window();
  check_flavours(definition);
  if (sites_.empty()) {
    throw LatticeFault(FaultLine::Whole, 0, "this lattice has no cells: no flavour fits anywhere");
  }
  if (definition.neighbours) find_neighbours(definition);
}

void Pattern::repeat_with(const std::vector<Point>& periods) {
  periods_ = steps_of(periods);
  std::size_t free_axes = 0;
  for (std::size_t axis = 0; axis < axes_; ++axis) free_axes += periods_.period(axis) == 0;
  const std::int64_t radius = kSearchRadius[free_axes];
  low_ = {};
  size_ = {1, 1, 1};
  for (std::size_t axis = 0; axis < axes_; ++axis) {
    const std::int64_t period = periods_.period(axis);
    low_.*kAxes[axis] = period == 0 ? -radius : 0;
    size_.*kAxes[axis] = period == 0 ? 2 * radius + 1 : period;
  }
  if (size_.x * size_.y * size_.z > kMostResidues) refuse_long_shifts();
}

std::vector<Point> Pattern::endless_axes() const {
  std::vector<Point> periods;
  for (std::size_t axis = 0; axis < axes_; ++axis) {
    const auto on_rim = [&](const PatternSite& site) {
      return std::abs(site.at.*kAxes[axis]) > -(low_.*kAxes[axis]) - kSearchRim;
    };
    if (periods_.period(axis) == 0 && std::ranges::any_of(sites_, on_rim)) {
      periods.emplace_back().*kAxes[axis] = kAssumedPeriod;
    }
  }
  return periods;
}

void Pattern::find_sites(const LatticeDefinition& definition) {
  sites_.clear();
  site_at_.clear();
  for (const Point point : points_of_box(low_, size_)) {
    std::optional<std::string> flavour = written_flavour(definition, point);
    site_at_.push_back(flavour ? SiteId(sites_.size()) : SiteId());
    if (flavour) sites_.push_back({point, std::move(*flavour), {}});
  }
}

// A box round the origin, nearest first so that messages name small numbers; then the next repeats;
// then a scatter further out, which catches most long periods.
void Pattern::choose_window() {
  const bool solid = axes_ == 3;
  window_ = solid ? points_of_box({-4, -4, -4}, {9, 9, 9}) : points_of_box({-8, -8}, {17, 17, 1});
  std::ranges::stable_sort(window_, {}, [](Point p) {
    return std::abs(4 * p.x - 1) + std::abs(4 * p.y - 1) + std::abs(4 * p.z - 1);
  });
  for (const PatternSite& site : sites_) {
    for (const Point period : periods_.basis()) {
      if (period != Point{}) window_.push_back(site.at + period);
    }
  }
  Random random(0);
  for (std::int64_t radius = 8; radius < 256; radius += 2) {
    Point& point = window_.emplace_back();
    for (std::size_t axis = 0; axis < axes_; ++axis) {
      point.*kAxes[axis] = static_cast<std::int64_t>(random.below(2 * radius)) - radius;
    }
  }
}

void Pattern::check_flavours(const LatticeDefinition& definition) const {
  std::optional<Point> stray;
  for (const Point point : window_) {
    const std::optional<std::string> flavour = written_flavour(definition, point);
    for (std::size_t i = 0; i < definition.shifts.size(); ++i) {
      const Point image = point + definition.shifts[i];
      const std::optional<std::string> other = written_flavour(definition, image);
      if (other == flavour) continue;
      throw LatticeFault(
          FaultLine::Shift, i,
          fmt::format("this shift does not keep flavours: it carries {}, which is {}, to {}, which "
                      "is {}",
                      name(point), flavour_words(flavour), name(image), flavour_words(other)));
    }
    const SiteId site = locate(point).site;
    if (!stray && (site.valid() ? flavour != sites_[site].flavour : flavour.has_value())) {
      stray = point;
    }
  }
  if (!stray) return;
  throw LatticeFault(
      FaultLine::Whole, 0,
      fmt::format("the flavour of {} does not repeat with the shifts; a lattice needs a shift for "
                  "each direction in which its cells go on",
                  name(*stray)));
}

// Positions that are no cells are left out, and so is the cell itself.
std::vector<Point> Pattern::written_neighbours(const LatticeDefinition& definition,
                                               Point cell) const {
  std::vector<Point> found = definition.neighbours(cell);
  if (!std::ranges::all_of(found, within_reach)) {
    throw LatticeFault(FaultLine::Neighbours, 0,
                       "a neighbour is past the limit of 1,000,000,000 for a coordinate");
  }
  std::erase_if(found, [&](Point other) { return other == cell || !locate(other).site.valid(); });
  sort_unique(found);
  return found;
}

void Pattern::find_neighbours(const LatticeDefinition& definition) {
  for (PatternSite& site : sites_) {
    site.neighbours = written_neighbours(definition, site.at);
    for (Point& neighbour : site.neighbours) neighbour = neighbour - site.at;
  }
  for (const Point point : window_) {
    if (locate(point).site.valid() && written_neighbours(definition, point) != neighbours(point)) {
      throw LatticeFault(
          FaultLine::Neighbours, 0,
          fmt::format("shifts must keep neighbours, but those of {} do not lie as those of {} do",
                      name(point), name(periods_.split(point).residue)));
    }
  }
  for (const PatternSite& site : sites_) {
    for (const Point step : site.neighbours) {
      const PatternSite& other = sites_[locate(site.at + step).site];
      if (std::ranges::binary_search(other.neighbours, Point{} - step)) continue;
      throw LatticeFault(FaultLine::Neighbours, 0,
                         fmt::format("{} is a neighbour of {}, but not the other way round",
                                     name(site.at + step), name(site.at)));
    }
  }
}

Pattern::Place Pattern::locate(Point point) const {
  const Steps::Split split = periods_.split(point);
  const Point at = split.residue - low_;
  for (const auto axis : kAxes) {
    if (at.*axis < 0 || at.*axis >= size_.*axis) return {};
  }
  return {site_at_[(at.z * size_.y + at.y) * size_.x + at.x], split.times};
}

std::vector<Point> Pattern::neighbours(Point cell) const {
  std::vector<Point> found = sites_[locate(cell).site].neighbours;
  for (Point& step : found) step = cell + step;
  return found;
}

std::string Pattern::name(Point point) const {
  return axes_ == 3 ? fmt::format("({}, {}, {})", point.x, point.y, point.z)
                    : fmt::format("({}, {})", point.x, point.y);
}

}  // namespace pzl
