// The line round a list of cells, on any lattice.
#include <map>
#include <set>

#include "show/pages/painter.hpp"

namespace pzl {
namespace {

// Clockwise round its tile, so that the inside is on its right.
struct RimSide {
  Vec from, to;
  std::uint32_t tile;

  Vec inwards() const { return unit_of(to - from).turned(); }
};

// Balls are packed as the squares of a chequerboard's one colour, so each owns a diamond.
Polygon clockwise_outline(const Scene& scene, const Scene::Tile& tile) {
  const double reach = kBallRadius * std::sqrt(2.0);
  const Vec at = tile.centre, right{reach, 0}, down{0, reach};
  Polygon corners =
      scene.balls ? Polygon{at - down, at + right, at + down, at - right} : tile.outline;
  if (dot((corners[1] - corners[0]).turned(), at - corners[0]) < 0) std::ranges::reverse(corners);
  return corners;
}

std::vector<RimSide> unshared_sides(const Scene& scene, std::span<const Point> cells) {
  std::set<std::uint32_t> tiles;
  for (const Point cell : cells) tiles.insert(scene.tile_at(cell));
  std::map<Point, RimSide> by_middle;
  for (const std::uint32_t tile : tiles) {
    const Polygon corners = clockwise_outline(scene, scene.tiles[tile]);
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const RimSide side{corners[i], corners[(i + 1) % corners.size()], tile};
      const auto [met, is_new] = by_middle.emplace(snapped(side.from + side.to), side);
      if (!is_new) by_middle.erase(met);
    }
  }
  for (const std::uint32_t index : scene.wrap_seams) {
    const Scene::Seam& seam = scene.seams[index];
    if (tiles.contains(seam.a) && tiles.contains(seam.beyond))
      by_middle.erase(snapped(seam.from + seam.to));
  }
  std::vector<RimSide> sides;
  sides.reserve(by_middle.size());
  for (const auto& entry : by_middle) sides.push_back(entry.second);
  return sides;
}

}  // namespace

Polygon rim_of(const Scene& scene, std::span<const Point> cells, double inset) {
  const std::vector<RimSide> sides = unshared_sides(scene, cells);
  std::multimap<Point, std::size_t> starts;
  Polygon ends;
  for (const RimSide& side : sides) {
    starts.emplace(snapped(side.from), ends.size() / 2);
    ends.insert(ends.end(), {side.from + side.inwards() * inset, side.to + side.inwards() * inset});
  }
  // Each side is cut or drawn out to meet the next. Where two cells touch only at a corner, each
  // turns back round itself.
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const auto [first, last] = starts.equal_range(snapped(sides[i].to));
    if (first == last) continue;
    std::size_t next = first->second;
    for (auto start = first; start != last; ++start) {
      if (sides[start->second].tile == sides[i].tile) next = start->second;
    }
    const Vec a = sides[i].inwards(), b = sides[next].inwards();
    ends[2 * i + 1] = ends[2 * next] = sides[i].to + (a + b) * (inset / (1 + dot(a, b)));
  }
  return ends;
}

}  // namespace pzl
