// An order of a graph's vertices with a narrow frontier, when each in turn has its edges filled.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace pzl {

using VertexPair = std::array<std::uint32_t, 2>;

// Nothing if the graph is too large to be worth a search. `spend` hears of the work beforehand.
std::optional<std::vector<std::uint32_t>> narrow_vertex_order(
    std::size_t vertices, std::span<const VertexPair> edges,
    const std::function<void(std::uint64_t)>& spend);

}  // namespace pzl
