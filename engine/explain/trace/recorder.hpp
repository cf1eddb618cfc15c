// Records a search as a SearchTree, for the tree page.
#pragma once

#include "engine/explain/open_engine.hpp"
#include "engine/explain/search_tree.hpp"

namespace pzl {

// The work that may go into what lies under folded branches.
struct FoldedBudget {
  Work count = 0;     // For each.
  Work estimate = 0;  // For each whose count is cut short.
  Work all = 0;
};

// Records the first `steps` nodes, and then the branches that leave the path where it stopped, each
// folded. What lies under a folded branch is counted or estimated, within the budget. The summary
// is left to the caller. Throws Stopped on request.
SearchTree record_tree(const OpenEngine& engine, std::uint64_t steps, FoldedBudget budget,
                       const Stop& stop);

}  // namespace pzl
