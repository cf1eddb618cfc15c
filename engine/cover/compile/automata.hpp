// The rules that can be read term by term with a small state.
#pragma once

#include "engine/cover/compile/chain.hpp"

namespace pzl {

// A step with its tuples but no moves, and what its term is worth at each, ascending.
struct TermTable {
  ChainStep step;
  std::vector<Integer> amounts;
};

// Nothing if the term reads too many combinations.
std::optional<TermTable> tabulate_term(Draft& draft, NodeId term, const Integer& weight);

// The chain of a sum, a remainder, a clause, a `runs` or a list of rows. Where the order of the
// terms is free, it follows `rank`, which is per slot. Nothing for any other rule, or if it takes
// more than `tries`, which is reduced by what was used.
std::optional<Chain> chain_of(Draft& draft, const Constraint& constraint,
                              const std::vector<std::uint32_t>& rank, std::size_t& tries);

}  // namespace pzl
