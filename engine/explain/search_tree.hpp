// A search as it was recorded, in plain data, for drawing. All text is raw.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/model/checker.hpp"

namespace pzl {

using TreeNodeId = Id<struct TreeNodeTag>;
using CauseId = Id<struct CauseTag>;

struct SearchTree {
  // A slot that is decided at a node, by its choice or by reasoning.
  struct Change {
    SlotId slot;
    SlotValue value = kOpen;
  };

  struct Cause {
    Reason reason;
    std::string text;  // "multiple of seven (line 14, line = [B, C, D])".
  };

  struct Deduction {
    std::string text;  // "A is not 3", "B = 4".
    CauseId cause;     // May be not valid.
  };

  struct Node {
    TreeNodeId parent;   // Not valid at the root.
    std::string choice;  // What leads here from the parent: "A = 3". Empty at the root.
    std::vector<Change> changes;
    std::vector<Deduction> deductions;
    std::uint64_t more_deductions = 0;  // Made here, but not recorded.
    CauseId dead_end;                   // Valid if the search failed at this very node.
    CauseId emptied_by;  // If it failed as an unknown lost its last value, what removed that.
    bool is_solution = false;

    // In the whole subtree, this node included, whether recorded or not.
    std::uint64_t nodes = 1;
    std::uint64_t solutions = 0;
    bool cut_off = false;  // Some of its children are not recorded.
    bool partial =
        false;  // The search stopped inside the subtree: the two counts are lower bounds.
    long double about_nodes = 1;  // An estimate if it is partial; not a number if there is none.

    // Exact cover only, by index in `items` and `options`.
    std::vector<std::uint32_t> chosen_options;  // Taken on the way from the parent.
    std::vector<std::uint32_t> covered_items;
    std::vector<std::uint32_t> removed_options;
    std::uint32_t branch_item = UINT32_MAX;  // The item that the children cover, if known.
  };

  struct Option {
    std::string name;
    std::vector<std::uint32_t> items;
  };

  std::string engine;         // "backtrack" or "dlx".
  std::string summary;        // One line on the whole search: "1,204 nodes, 2 solutions".
  std::uint64_t steps = 0;    // Branches after so many nodes are not entered.
  std::vector<Cause> causes;  // Each once.
  std::vector<Node> nodes;    // Depth first: the root, then each child's subtree in turn.

  // The exact-cover matrix. Empty for a backtracking search.
  std::vector<std::string> items;
  std::vector<Option> options;
};

}  // namespace pzl
