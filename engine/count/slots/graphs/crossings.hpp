// The order in which a tracker passes a graph's edges, and the places in its state that hold their
// ends. A vertex keeps one place from its first edge to its last, so a step changes few of them.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace pzl::layered {

struct TimedEdge {
  static constexpr std::uint32_t kAnyTime = UINT32_MAX;

  std::array<std::uint32_t, 2> ends{};  // They may be one vertex.
  std::uint32_t depth = kAnyTime;       // At which it is decided, unless it is fixed.
};

struct Crossing {
  struct End {
    std::uint32_t vertex = 0, place = 0;
    std::uint32_t edges_left = 0;  // After this one. With none, the place is free again.
    bool enters = false;
  };

  std::uint32_t edge = 0, depth = 0;
  std::array<End, 2> ends;
  bool hands_over = false;  // The first end leaves, and the second enters at its place.
};

struct Crossings {
  enum class Places { Apart, HandedOver };

  Crossings(std::span<const TimedEdge> edges, std::size_t vertices, Places use);

  std::span<const Crossing> at(std::uint32_t depth) const;

  std::vector<Crossing> all;  // In order.
  std::uint32_t places = 0;
};

}  // namespace pzl::layered
