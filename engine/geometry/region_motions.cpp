#include <algorithm>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/geometry/region.hpp"

namespace pzl {

std::vector<CellId> CellMap::list() const {
  return mapped(indices(size()), [&](std::uint32_t cell) { return (*this)[cell]; });
}

bool CellMap::operator==(const CellMap& other) const {
  return std::ranges::all_of(landmarks(),
                             [&](CellId cell) { return (*this)[cell] == other[cell]; });
}

// Each motion is one that is found for its lattice motion, followed by a shift of the region. Each
// shift is a short one followed by a long one, and there are few of either.
class Region::MotionFinder {
 public:
  MotionFinder(const Region& region, const Stop& stop)
      : region_(region), cells_(region.cells_), lattice_(region.lattice_), stop_(stop) {}

  std::vector<RegionMotion> find() {
    std::vector<std::pair<MotionId, Images>> turns;
    const std::vector<CellId> targets = shift_targets();
    for (MotionId motion(0); motion < lattice_.motion_count(); ++motion.index) {
      if (std::optional<Images> images = turned(motion)) turns.emplace_back(motion, *images);
    }
    if (region_.wraps() && turns.size() * targets.size() * cells_.size() > kMostImages) {
      throw Refusal(
          "this board has too many motions: the limit is 1,000,000,000 for motions times cells");
    }
    split_shifts(targets, turns.size());

    // The maps point into the list of tables, so it is whole before any is made.
    const auto shared = std::make_shared<CellMap::Shared>();
    for (const Images& images : long_) shared->tables.push_back(table_of(images));
    for (const auto& [motion, images] : turns) {
      for (const Images& shift : short_) {
        stop_.throw_if_requested();
        shared->tables.push_back(table_of(mapped(images, [&](CellId to) { return shift[to]; })));
      }
    }
    std::vector<RegionMotion> found;
    const CellMap::Table* tables = shared->tables.data();
    for (std::size_t turn = 0; turn < turns.size(); ++turn) {
      for (const auto& [first, then] : shifts_) {
        found.push_back({turns[turn].first,
                         CellMap(shared, tables + long_.size() + turn * short_.size() + first,
                                 then == 0 ? nullptr : tables + then)});
      }
    }
    shared->landmarks = landmarks_of(found);
    return found;
  }

 private:
  using Images = std::vector<CellId>;

  static constexpr std::size_t kMostImages = 1'000'000'000;

  static CellMap::Table table_of(Images images) {
    Images sources(images.size());
    for (CellId cell(0); cell < images.size(); ++cell.index) sources[images[cell]] = cell;
    return {std::move(images), std::move(sources)};
  }

  // The motions form a group, so it is enough that only the identity keeps all these cells.
  std::vector<CellId> landmarks_of(const std::vector<RegionMotion>& motions) const {
    std::vector<CellId> landmarks;
    for (const RegionMotion& motion : motions) {
      const auto moves = [&](CellId cell) { return motion.image[cell] != cell; };
      if (std::ranges::any_of(landmarks, moves)) continue;
      CellId cell(0);
      while (cell < cells_.size() && !moves(cell)) ++cell.index;
      if (cell < cells_.size()) landmarks.push_back(cell);
    }
    return landmarks;
  }

  std::optional<Images> carried(const Region& from, Point step) {
    stop_.throw_if_requested();
    // What stopped one shift will most likely stop the next.
    if (gap_ && from.find(*gap_ - step).valid()) return std::nullopt;
    return landed(from.cells_, step);
  }

  // Where the points land, if the step is a shift that takes them all into the region.
  std::optional<Images> landed(const std::vector<Point>& points, Point step) {
    stop_.throw_if_requested();
    if (!lattice_.is_shift(step)) return std::nullopt;
    Images images;
    for (const Point point : points) {
      images.push_back(region_.find(point + step));
      if (images.back().valid()) continue;
      gap_ = point + step;
      return std::nullopt;
    }
    return images;
  }

  // Some motion of the region that differs from the lattice's by a shift.
  std::optional<Images> turned(MotionId motion) {
    if (cells_.empty()) return motion == 0 ? std::optional(Images()) : std::nullopt;
    const auto move = [&](Point cell) { return lattice_.move(motion, cell); };
    const auto keeps = [&](Point wrap) {
      return region_.are_one(move(cells_[0] + wrap), move(cells_[0]));
    };
    if (!std::ranges::all_of(region_.wraps_, keeps)) return std::nullopt;
    std::vector<Point> points = mapped(cells_, move);
    // Without wraps a shift keeps reading order, so the first image must go to the first cell.
    if (!region_.wraps()) return landed(points, cells_[0] - std::ranges::min(points));
    // Only `find` is asked of it, which needs no reading order.
    const Region moved(lattice_, std::move(points), region_.wraps_);
    for (const Point target : cells_) {
      if (std::optional<Images> images = carried(moved, target - moved.cells_[0])) return images;
    }
    return std::nullopt;
  }

  // Where the region's shifts take its first cell, ascending. That tells them apart.
  std::vector<CellId> shift_targets() {
    std::vector<CellId> targets{CellId(0)};
    if (!region_.wraps()) return targets;
    std::vector<bool> reached(cells_.size());
    reached[0] = true;
    for (std::size_t cell = 1; cell < cells_.size(); ++cell) {
      if (reached[cell]) continue;
      const std::optional<Images> shift = carried(region_, cells_[cell] - cells_[0]);
      // Shifts commute, so the earlier ones need not be tried again.
      for (std::size_t done = 0; shift && done < targets.size(); ++done) {
        const CellId next = (*shift)[targets[done]];
        if (!reached[next]) targets.push_back(next);
        reached[next] = true;
      }
    }
    std::ranges::sort(targets);
    return targets;
  }

  // There will be a table for each long shift, and one for each short shift and turn.
  void split_shifts(const std::vector<CellId>& targets, std::size_t turns) {
    const auto shift_to = [&](CellId target) {
      return target == 0 ? indices<CellId>(cells_.size())
                         : carried(region_, cells_[target] - cells_[0]).value_or(Images());
    };
    while (short_.size() * short_.size() * turns < targets.size())
      short_.push_back(shift_to(targets[short_.size()]));
    std::vector<bool> made(cells_.size() + 1);
    for (const CellId target : targets) {
      if (made[target]) continue;
      long_.push_back(shift_to(target));
      for (std::size_t first = 0; first < short_.size(); ++first) {
        const CellId both = first == 0 ? target : long_.back()[targets[first]];
        if (!made[both]) shifts_.emplace_back(first, long_.size() - 1);
        made[both] = true;
      }
    }
  }

  const Region& region_;
  const std::vector<Point>& cells_;
  const Lattice& lattice_;
  const Stop& stop_;
  std::optional<Point> gap_;
  std::vector<Images> short_, long_;                         // The identity is the first of each.
  std::vector<std::pair<std::size_t, std::size_t>> shifts_;  // A short one and a long one.
};

std::vector<RegionMotion> Region::motions(const Stop& stop) const {
  return MotionFinder(*this, stop).find();
}

}  // namespace pzl
