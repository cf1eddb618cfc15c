// The first release took a coloured board's symmetry away with empty cells outside it. Its
// checkpoints are of that model, so this must go on finding the same cells.
#include <algorithm>
#include <array>

#include "dsl/formats/burrtools.hpp"

namespace pzl::lang {
namespace {

using Triple = std::array<std::int64_t, 3>;

// One of the cube's 48 motions, about the centre of a box.
struct BoxMotion {
  std::array<int, 3> axes;
  unsigned flips;
  Triple twice_centre;

  // Right only if the motion carries the box onto itself.
  Point operator()(Point point) const {
    const Triple from{point.x, point.y, point.z};
    Triple to{};
    for (int i = 0; i < 3; ++i) {
      const std::int64_t offset = 2 * from[axes[i]] - twice_centre[axes[i]];
      to[i] = (twice_centre[i] + ((flips >> i & 1) != 0 ? -offset : offset)) / 2;
    }
    return {to[0], to[1], to[2]};
  }
};

struct VoxelBox {
  Triple low, high;
};

VoxelBox box_around(const Voxels& voxels) {
  VoxelBox box{{INT64_MAX, INT64_MAX, INT64_MAX}, {INT64_MIN, INT64_MIN, INT64_MIN}};
  for (const Voxel& voxel : voxels) {
    const Triple at{voxel.at.x, voxel.at.y, voxel.at.z};
    for (int i = 0; i < 3; ++i) {
      box.low[i] = std::min(box.low[i], at[i]);
      box.high[i] = std::max(box.high[i], at[i]);
    }
  }
  return box;
}

// Those that carry each voxel onto one of the same colour and state.
std::vector<BoxMotion> motions_keeping(const Voxels& voxels, const Stop& stop) {
  const VoxelBox box = box_around(voxels);
  const auto extent = [&](int axis) { return box.high[axis] - box.low[axis]; };
  BoxMotion motion{{0, 1, 2}, 0, {}};
  for (int i = 0; i < 3; ++i) motion.twice_centre[i] = box.low[i] + box.high[i];
  const auto is_kept = [&](const Voxel& voxel) {
    return std::ranges::binary_search(voxels,
                                      Voxel{motion(voxel.at), voxel.colour, voxel.variable});
  };
  std::vector<BoxMotion> motions;
  do {
    if (extent(0) != extent(motion.axes[0]) || extent(1) != extent(motion.axes[1])) continue;
    for (motion.flips = 0; motion.flips < 8; ++motion.flips) {
      stop.throw_if_requested();
      if (std::ranges::all_of(voxels, is_kept)) motions.push_back(motion);
    }
  } while (std::next_permutation(motion.axes.begin(), motion.axes.end()));
  return motions;
}

Voxels bare_shape(Voxels voxels, const std::set<Point>& markers) {
  for (Voxel& voxel : voxels) voxel.colour = 0;
  for (const Point marker : markers) voxels.push_back({marker, 0, true});
  std::sort(voxels.begin(), voxels.end());
  return voxels;
}

// The images of one point outside the box, tried from the nearest outwards. They keep all the
// wanted motions; and a far point that lies on no mirror or axis leaves no other, so this ends.
std::vector<Point> markers_for(const Voxels& result, const std::vector<BoxMotion>& wanted,
                               const Stop& stop) {
  const Triple low = box_around(result).low;
  for (std::int64_t reach = 2;; ++reach) {
    for (std::int64_t z = 0; z <= reach; ++z) {
      for (std::int64_t y = 0; y <= reach; ++y) {
        const Point seed{low[0] - reach, low[1] - y, low[2] - z};
        std::set<Point> markers;
        for (const BoxMotion& motion : wanted) markers.insert(motion(seed));
        if (motions_keeping(bare_shape(result, markers), stop).size() == wanted.size()) {
          return {markers.begin(), markers.end()};
        }
      }
    }
  }
}

}  // namespace

std::vector<Point> marker_cells(const Voxels& result, const Stop& stop) {
  return markers_for(result, motions_keeping(result, stop), stop);
}

}  // namespace pzl::lang
