// Picks an encoding for each rule that is not exact cover by nature.
#pragma once

#include "engine/cover/compile/chain.hpp"

namespace pzl {

struct Encodings {
  std::vector<Chain> chains;          // Pruned. Those of one step are tables.
  std::vector<std::uint32_t> checks;  // By index in the Problem.
  // The slots in an order that closes rules early. Chains follow it, and so should the search.
  std::vector<SlotId> order;
};

// `rules` are indices in the Problem. The natural rules are in the draft already, so that tables
// can leave out the tuples that those forbid.
Encodings encode_rules(Draft& draft, const Problem& problem,
                       const std::vector<std::uint32_t>& rules);

}  // namespace pzl
