#include "show/draw/panels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/disjoint_sets.hpp"

namespace pzl {
namespace {

constexpr std::string_view kClusterCaption = "from ";

Panel framed(std::vector<Spot> spots) {
  Panel panel{"", spots[0].at, spots[0].at, std::move(spots), {}};
  for (const Spot& spot : panel.spots) {
    panel.low.x = std::min(panel.low.x, spot.at.x);
    panel.low.y = std::min(panel.low.y, spot.at.y);
    panel.high.x = std::max(panel.high.x, spot.at.x);
    panel.high.y = std::max(panel.high.y, spot.at.y);
  }
  return panel;
}

bool is_mostly_empty(const Panel& frame, std::size_t layers, double slack) {
  const Point size = frame.high - frame.low + Point{1, 1};
  const double area = static_cast<double>(size.x) * static_cast<double>(size.y);
  return area * static_cast<double>(layers) >
         32.0 * static_cast<double>(frame.spots.size()) + slack;
}

template <class Key>
std::vector<Panel> grouped_by(const std::vector<Spot>& spots, Key key) {
  std::map<Point, std::vector<Spot>> groups;
  for (const Spot& spot : spots) groups[key(spot)].push_back(spot);
  std::vector<Panel> panels;
  panels.reserve(groups.size());
  for (auto& group : groups) panels.push_back(framed(std::move(group.second)));
  std::ranges::sort(panels, {}, [](const Panel& panel) { return panel.spots[0].id; });
  return panels;
}

void share_frame(std::vector<Panel>& layers, const Panel& whole) {
  std::set<Point> outline;
  for (const Spot& spot : whole.spots) outline.insert({spot.at.x, spot.at.y});
  for (Panel& layer : layers) {
    layer.low = {whole.low.x, whole.low.y, layer.low.z};
    layer.high = {whole.high.x, whole.high.y, layer.low.z};
    const SpotIndex index(layer);
    for (const Point at : outline) {
      if (index.at(at.x, at.y) == kNoSpot) layer.shadow.push_back(at);
    }
  }
}

// A cluster that is itself mostly empty, such as a long diagonal, is cut into squares.
void add_clusters(const Panel& layer, DisjointSets& near, std::vector<Panel>& panels) {
  constexpr std::int64_t kReach = 2, kCut = 16;
  const SpotIndex index(layer);
  for (const Spot& spot : layer.spots) {
    for (std::int64_t dy = 0; dy <= kReach; ++dy) {
      for (std::int64_t dx = -kReach; dx <= kReach; ++dx) {
        const std::uint32_t other = index.at(spot.at.x + dx, spot.at.y + dy);
        if (other != kNoSpot) near.join(other, spot.id);
      }
    }
  }
  const auto by_cluster = [&](Spot spot) { return Point{std::int64_t(near.leader(spot.id))}; };
  for (Panel& cluster : grouped_by(layer.spots, by_cluster)) {
    if (!is_mostly_empty(cluster, 1, 0)) {
      panels.push_back(std::move(cluster));
      continue;
    }
    const auto by_square = [&](const Spot& spot) {
      return Point{(spot.at.x - cluster.low.x) / kCut, (spot.at.y - cluster.low.y) / kCut};
    };
    for (Panel& part : grouped_by(cluster.spots, by_square)) panels.push_back(std::move(part));
  }
}

}  // namespace

SpotIndex::SpotIndex(const Panel& panel) {
  ids_.reserve(panel.spots.size());
  for (const Spot& spot : panel.spots) ids_.emplace(Point{spot.at.x, spot.at.y}, spot.id);
}

std::uint32_t SpotIndex::at(std::int64_t x, std::int64_t y) const {
  const auto found = ids_.find({x, y});
  return found == ids_.end() ? kNoSpot : found->second;
}

std::vector<Panel> panels_of(const std::vector<Point>& cells, Look look, int axes) {
  if (cells.empty()) return {};
  std::vector<Spot> spots;
  spots.reserve(cells.size());
  for (std::uint32_t i = 0; i < cells.size(); ++i) spots.push_back({look.plan(cells[i]), i});
  std::vector<Panel> layers = grouped_by(spots, [](const Spot& s) { return Point{s.at.z}; });
  const Panel whole = framed(std::move(spots));
  if (!is_mostly_empty(whole, layers.size(), 2500)) {
    share_frame(layers, whole);
    for (Panel& layer : layers) {
      if (axes == 3) layer.caption = fmt::format("layer {}", layer.low.z);
    }
    return layers;
  }
  std::vector<Panel> panels;
  DisjointSets near(cells.size());
  for (const Panel& layer : layers) add_clusters(layer, near, panels);
  for (Panel& panel : panels) {
    const Point first = cells[panel.spots[0].id];
    panel.caption = fmt::format("{}({}, {}{})", kClusterCaption, first.x, first.y,
                                axes == 3 ? fmt::format(", {}", first.z) : "");
  }
  return panels;
}

bool are_layers(const std::vector<Panel>& panels) {
  return panels.empty() || !panels[0].caption.starts_with(kClusterCaption);
}

}  // namespace pzl
