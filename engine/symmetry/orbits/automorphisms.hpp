// What nauty tells of a graph.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/symmetry/orbits/effort.hpp"

namespace pzl::orbits {

// It has no loops and no repeated edges.
struct ColouredGraph {
  using Colour = std::array<std::int64_t, 4>;

  std::vector<Colour> colours;  // Per vertex.
  std::vector<std::array<std::uint32_t, 2>> edges;

  std::uint32_t add(const Colour& colour) {
    colours.push_back(colour);
    return static_cast<std::uint32_t>(colours.size() - 1);
  }
  void join(std::uint32_t a, std::uint32_t b) { edges.push_back({a, b}); }
};

struct Automorphisms {
  double order = 1;
  std::vector<int> orbits;                   // Per vertex, the least that it can be carried to.
  std::vector<std::vector<int>> generators;  // Per vertex, its image. Very many are not all kept.
  // The whole graph, renumbered so that isomorphic ones come out equal.
  std::vector<std::int32_t> canonical_form;
};

Automorphisms automorphisms_of(const ColouredGraph& graph, bool with_form, Effort& effort);

}  // namespace pzl::orbits
