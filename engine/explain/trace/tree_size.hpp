// How big a search tree is: counted if that is quick, and otherwise estimated.
#pragma once

#include "engine/explain/open_engine.hpp"

namespace pzl {

inline constexpr Work kWorkPerSecond = 1'000'000'000;

struct TreeSize {
  bool exact = true;
  long double nodes = 0;
  long double solutions = 0;  // Only if exact.
  long double work = 0;

  static TreeSize counted(std::uint64_t node_count, std::uint64_t solution_count) {
    return {true, static_cast<long double>(node_count), static_cast<long double>(solution_count)};
  }
};

// Counts the tree if that looks to take less than `patience`. An estimate is from random paths that
// are the same in every run. Throws Stopped on request.
TreeSize measure_tree(const OpenEngine& engine, Work patience, const Stop& stop);

// Search::explore without the engine's short cuts, so that it counts the very nodes that a trace
// shows. Throws Stopped on request.
Stretch count_subtree(Search& search, Work budget, const Stop& stop);
// The nodes from the cursor down, by random paths. Not a number if none ends within the budget.
long double estimate_subtree(Search& search, Work budget, const Stop& stop);

}  // namespace pzl
