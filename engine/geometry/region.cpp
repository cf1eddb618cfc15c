#include "engine/geometry/region.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/geometry/exact_steps.hpp"

namespace pzl {
namespace {

// Cells of a shape that follow each other along x. In a region they have consecutive ids, so one
// look-up places them all.
struct ShapeRun {
  std::size_t first = 0;
  std::size_t length = 0;
};

std::vector<ShapeRun> runs_of(const Shape& shape) {
  std::vector<ShapeRun> runs;
  for (std::size_t i = 0; i < shape.size(); ++i) {
    if (i == 0 || shape[i].at != shape[i - 1].at + Point{1, 0, 0}) runs.push_back({i, 0});
    ++runs.back().length;
  }
  return runs;
}

// The least box that holds some points.
struct Corners {
  Point low, high;

  void widen(Point point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
  }
  bool holds(Point point) const {
    return low.x <= point.x && point.x <= high.x && low.y <= point.y && point.y <= high.y &&
           low.z <= point.z && point.z <= high.z;
  }
};

}  // namespace

struct Region::Seams {
  struct ResidueHash {
    std::size_t operator()(const ExactStep& step) const {
      return hash_onto(hash_onto(scramble(step[0].hash()), step[1].hash()), step[2].hash());
    }
  };

  ExactSteps sums;
  std::unordered_map<ExactStep, CellId, ResidueHash> cells;  // By residue.
  std::optional<std::array<CellId, 2>> merged;
};

Region::Region(Lattice lattice, std::vector<Point> cells, std::vector<Point> wraps)
    : lattice_(std::move(lattice)), cells_(std::move(cells)), wraps_(std::move(wraps)) {
  index_.reserve(cells_.size());
  for (std::size_t i = 0; i < cells_.size(); ++i) index_.emplace(cells_[i], CellId(i));
  if (wraps_.empty()) return;
  Seams seams{ExactSteps(wraps_)};
  for (CellId cell(0); cell < cells_.size() && !seams.merged; ++cell.index) {
    const auto [first, is_new] = seams.cells.emplace(seams.sums.residue(cells_[cell]), cell);
    if (!is_new) seams.merged = {first->second, cell};
  }
  seams_ = std::make_shared<const Seams>(std::move(seams));
}

bool Region::are_one(Point a, Point b) const {
  return seams_ ? seams_->sums.contains(a - b) : a == b;
}

std::optional<std::array<CellId, 2>> Region::merged_cells() const {
  return seams_ ? seams_->merged : std::nullopt;
}

CellId Region::find(Point point) const {
  if (const auto found = index_.find(point); found != index_.end()) return found->second;
  if (!seams_) return {};
  const auto found = seams_->cells.find(seams_->sums.residue(point));
  return found == seams_->cells.end() ? CellId() : found->second;
}

Point Region::folded(Point point) const {
  const CellId cell = seams_ ? find(point) : CellId();
  return cell.valid() ? cells_[cell] : point;
}

std::vector<CellId> Region::neighbours(CellId cell) const {
  std::vector<CellId> inside;
  for (const Point point : lattice_.neighbours(cells_[cell])) {
    if (const CellId other = find(point); other.valid()) inside.push_back(other);
  }
  if (seams_) sort_unique(inside);
  return inside;
}

void Region::for_each_fit(const Shape& shape,
                          const std::function<void(std::span<const CellId>)>& visit,
                          const Stop& stop) const {
  if (shape.empty() || cells_.empty()) return;
  if (seams_) return for_each_wrapped_fit(shape, visit, stop);
  std::vector<ShapeRun> runs = runs_of(shape);
  Corners room{cells_[0], cells_[0]}, corners{shape[0].at, shape[0].at};
  for (const Point cell : cells_) room.widen(cell);
  for (const ShapeCell& cell : shape) corners.widen(cell.at);
  std::vector<CellId> starts(shape.size()), covered(shape.size());
  for (std::size_t anchor = 0; anchor + shape.size() <= cells_.size(); ++anchor) {
    stop.throw_if_requested();
    const Point shift = cells_[anchor] - shape[0].at;
    if (!room.holds(corners.low + shift) || !room.holds(corners.high + shift)) continue;
    if (!lattice_.is_shift(shift)) continue;
    const auto outside = std::ranges::find_if_not(runs, [&](ShapeRun run) {
      const CellId start = starts[run.first] = find(shape[run.first].at + shift);
      return start.valid() && start + run.length <= cells_.size() &&
             cells_[start + run.length - 1] == shape[run.first + run.length - 1].at + shift;
    });
    if (outside != runs.end()) {
      // What stuck out here will most likely stick out at the next cell too.
      std::rotate(runs.begin(), outside, outside + 1);
      continue;
    }
    for (const ShapeRun run : runs) {
      for (std::size_t i = 0; i < run.length; ++i) {
        covered[run.first + i] = CellId(starts[run.first] + i);
      }
    }
    visit(covered);
  }
}

void Region::for_each_wrapped_fit(const Shape& shape,
                                  const std::function<void(std::span<const CellId>)>& visit,
                                  const Stop& stop) const {
  const auto residue = [&](const ShapeCell& cell) { return seams_->sums.residue(cell.at); };
  if (has_repeat(mapped(shape, residue))) return;
  std::vector<CellId> covered;
  for (const Point anchor : cells_) {
    stop.throw_if_requested();
    const Point shift = anchor - shape[0].at;
    if (!lattice_.is_shift(shift)) continue;
    covered.clear();
    for (const ShapeCell& cell : shape) {
      const CellId below = find(cell.at + shift);
      if (!below.valid()) break;
      covered.push_back(below);
    }
    if (covered.size() == shape.size()) visit(covered);
  }
}

}  // namespace pzl
