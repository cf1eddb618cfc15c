// What rules out an Op::Tour whose operands are known only by their bounds.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/model/bounds.hpp"

namespace pzl {

// The first entry that cannot be an index.
std::optional<std::size_t> stray_entry(std::span<const Bounds> next);

// The indices, in order, of a loop of settled entries that leaves some index out. May be empty.
std::vector<std::size_t> short_loop(std::span<const Bounds> next);

}  // namespace pzl
