#include "engine/count/slots/graphs/crossings.hpp"

#include "base/disjoint_sets.hpp"
#include "base/lists.hpp"

namespace pzl::layered {
namespace {

// A fixed edge is passed once both its ends are on the frontier. A vertex with only fixed edges
// comes with the first that they lead to.
std::vector<std::uint32_t> crossing_depths(std::span<const TimedEdge> edges, std::size_t vertices) {
  constexpr std::uint32_t kNever = TimedEdge::kAnyTime;
  std::vector<std::uint32_t> first(vertices, kNever), first_of_group(vertices, kNever), depths;
  DisjointSets groups(vertices);
  for (const auto& [ends, depth] : edges) {
    if (depth == kNever) groups.join(ends[0], ends[1]);
    for (const std::uint32_t end : ends) first[end] = std::min(first[end], depth);
  }
  for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
    std::uint32_t& least = first_of_group[groups.leader(vertex)];
    least = std::min(least, first[vertex]);
  }
  for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
    if (first[vertex] == kNever) first[vertex] = first_of_group[groups.leader(vertex)];
    if (first[vertex] == kNever) first[vertex] = 0;
  }
  depths.reserve(edges.size());
  for (const auto& [ends, depth] : edges)
    depths.push_back(depth == kNever ? std::max(first[ends[0]], first[ends[1]]) : depth);
  return depths;
}

}  // namespace

Crossings::Crossings(std::span<const TimedEdge> edges, std::size_t vertices, Places use) {
  constexpr std::uint32_t kOutside = UINT32_MAX;
  const std::vector<std::uint32_t> depths = crossing_depths(edges, vertices);
  std::vector<std::uint32_t> edges_left(vertices), place_of(vertices, kOutside), free_places;
  for (const TimedEdge& edge : edges) {
    for (const std::uint32_t end : edge.ends) ++edges_left[end];
  }
  all.reserve(edges.size());
  for (const std::uint32_t edge : sorting_order(depths)) {
    Crossing& crossing = all.emplace_back(Crossing{edge, depths[edge]});
    auto& [a, b] = crossing.ends;
    std::tie(a.vertex, b.vertex) = std::pair(edges[edge].ends[0], edges[edge].ends[1]);
    if (place_of[a.vertex] == kOutside) std::swap(a, b);
    crossing.hands_over = use == Places::HandedOver && edges_left[a.vertex] == 1 &&
                          place_of[a.vertex] != kOutside && place_of[b.vertex] == kOutside;
    for (Crossing::End& end : crossing.ends) {
      end.edges_left = --edges_left[end.vertex];
      end.enters = place_of[end.vertex] == kOutside;
      if (end.enters) {
        if (crossing.hands_over) free_places.push_back(a.place);
        if (free_places.empty()) free_places.push_back(places++);
        place_of[end.vertex] = free_places.back();
        free_places.pop_back();
      }
      end.place = place_of[end.vertex];
    }
    if (a.edges_left == 0 && !crossing.hands_over) free_places.push_back(a.place);
    if (b.edges_left == 0) free_places.push_back(b.place);
  }
}

std::span<const Crossing> Crossings::at(std::uint32_t depth) const {
  return {std::ranges::lower_bound(all, depth, {}, &Crossing::depth),
          std::ranges::upper_bound(all, depth, {}, &Crossing::depth)};
}

}  // namespace pzl::layered
