// Options that only say that an item stays bare. A search need not try them: they are what is left.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/cover/bitset/columns.hpp"

namespace pzl::bitset {

// A filler has an item that is covered exactly once, its gap, and no other but perhaps the tally:
// an item that has only fillers, and so counts the gaps. No item has two fillers.
struct Fillers {
  struct Filler {
    std::uint32_t option = 0, gap = 0;
    bool tallied = false;
  };

  explicit Fillers(const Columns& columns);

  std::vector<Filler> all;
  std::uint32_t tally = kNoIndex;
};

inline bool has_room_for_one(const Item& item) { return !item.primary || item.most == 1; }
inline bool is_covered_once(const Item& item) {
  return item.primary && item.fewest == 1 && item.most == 1;
}

}  // namespace pzl::bitset
