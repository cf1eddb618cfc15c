// The order in which a frontier count deals with the items.
#pragma once

#include <cstdint>
#include <vector>

#include "base/stop.hpp"
#include "engine/cover/bitset/residue.hpp"

namespace pzl::bitset {

struct ItemOrder {
  // Some of the items that allow one option: on a board, its cells.
  std::vector<std::uint32_t> items;
  // Per item, how many times wider the frontier has yet to get.
  std::vector<double> widenings;
  Work work = 0;
};

// An order that keeps the frontier short. It comes from how the live options link the items, so a
// long board is counted along its length whichever way it was drawn. Refining it ends once `budget`
// is spent.
ItemOrder short_frontier_order(const Residue& residue, Work budget, const Stop& stop);

}  // namespace pzl::bitset
