// A beam search over the sets of vertices that come first.
#include "engine/normal/order/vertex_order.hpp"

#include "base/hash.hpp"
#include "engine/normal/order/order_cost.hpp"

namespace pzl {
namespace {

class VertexBeam {
 public:
  VertexBeam(std::size_t vertices, std::span<const VertexPair> edges) : neighbours_(vertices) {
    for (const auto& [a, b] : edges) {
      neighbours_[a].push_back(b);
      neighbours_[b].push_back(a);
    }
  }

  std::vector<std::uint32_t> run(std::size_t width) const {
    std::vector<Start> beam{{.filled = std::vector<std::uint32_t>(neighbours_.size())}};
    for (std::size_t depth = 0; depth < neighbours_.size(); ++depth) {
      std::vector<Offer> offers = extensions(beam);
      // One set may be offered by several of its subsets.
      const auto end = offers.begin() + std::min<std::ptrdiff_t>(4 * width, std::ssize(offers));
      std::partial_sort(offers.begin(), end, offers.end());
      std::vector<Start> next;
      for (auto offer = offers.begin(); offer != end && next.size() < width; ++offer) {
        const std::uint64_t hash = beam[offer->parent].hash ^ scramble(offer->vertex + 1);
        if (std::ranges::find(next, hash, &Start::hash) != next.end()) continue;
        Start& start = next.emplace_back(beam[offer->parent]);
        start.hash = hash;
        extend(start, *offer);
      }
      beam = std::move(next);
    }
    return beam[0].order;
  }

 private:
  static constexpr std::uint32_t kTaken = UINT32_MAX;

  struct Start {
    std::vector<std::uint32_t> order;
    std::vector<std::uint32_t> filled;  // Per vertex, how many of its edges are; or kTaken.
    LogSize open = 0, total = 0;        // States now, and in all the layers so far.
    std::uint64_t hash = 0;
  };
  struct Offer {
    LogSize rank, open;
    std::uint32_t parent, vertex;

    auto operator<=>(const Offer&) const = default;
  };

  // Its share of the states. A vertex with several edges on each side can be in more.
  LogSize states_of(std::uint32_t vertex, std::size_t filled) const {
    const std::size_t fewer = std::min(filled, neighbours_[vertex].size() - filled);
    return fewer == 0 ? 0 : fewer == 1 ? kDoubling : kDoubling * 3 / 2;
  }

  std::vector<Offer> extensions(const std::vector<Start>& beam) const {
    std::vector<Offer> offers;
    for (std::uint32_t parent = 0; parent < beam.size(); ++parent) {
      const Start& start = beam[parent];
      for (std::uint32_t vertex = 0; vertex < neighbours_.size(); ++vertex) {
        if (start.filled[vertex] == kTaken) continue;
        LogSize open = start.open - states_of(vertex, start.filled[vertex]);
        for (const std::uint32_t other : neighbours_[vertex]) {
          const std::uint32_t filled = start.filled[other];
          if (filled != kTaken) open += states_of(other, filled + 1) - states_of(other, filled);
        }
        offers.push_back({log_add(start.total, open) + open, open, parent, vertex});
      }
    }
    return offers;
  }

  void extend(Start& start, const Offer& offer) const {
    start.order.push_back(offer.vertex);
    start.open = offer.open;
    start.total = log_add(start.total, offer.open);
    start.filled[offer.vertex] = kTaken;
    for (const std::uint32_t other : neighbours_[offer.vertex])
      start.filled[other] += start.filled[other] != kTaken;
  }

  std::vector<std::vector<std::uint32_t>> neighbours_;
};

}  // namespace

std::optional<std::vector<std::uint32_t>> narrow_vertex_order(
    std::size_t vertices, std::span<const VertexPair> edges,
    const std::function<void(std::uint64_t)>& spend) {
  constexpr std::size_t kEffort = 300'000, kWidest = 48, kMostEffort = 3'000'000;
  const std::size_t effort_of_one = vertices * (vertices + edges.size());
  if (effort_of_one > kMostEffort) return std::nullopt;
  const std::size_t width =
      std::clamp<std::size_t>(kEffort / effort_of_one, 1, std::min(kWidest, edges.size() / 2 + 1));
  spend(4 * width * effort_of_one);
  return VertexBeam(vertices, edges).run(width);
}

}  // namespace pzl
