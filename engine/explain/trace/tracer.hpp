// Goes through a search tree node by node, and tells what happened at each.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/search/search.hpp"

namespace pzl {

inline constexpr std::uint32_t kNoItem = UINT32_MAX;

// One thing that reasoning found, with one cause.
struct Finding {
  enum class Kind : std::uint8_t {
    Settles,         // `slot` holds the one entry of `values`.
    RemovesValues,   // `slot` holds none of `values`.
    RemovesOptions,  // `values` are options of the matrix, which go because of `item`.
  };

  Kind kind = Kind::Settles;
  SlotId slot;
  Reason reason;  // For the first two kinds.
  std::uint32_t item = kNoItem;
  std::vector<std::uint32_t> values;
  bool settles_next = false;  // The next finding says what the slot is left with.
};

struct TraceNode {
  std::size_t depth = 0;
  Step step;                    // Which of its parent's branches it is.
  std::vector<Choice> choices;  // What that branch decides.
  std::vector<Finding> findings;
  std::optional<Reason> failure;
  Fork fork;

  // Exact cover only.
  std::vector<std::uint32_t> options;  // Those that the branch takes.
  std::vector<std::uint32_t> covered_items;
  std::uint32_t branch_item = kNoItem;

  bool is_dead_end() const { return !fork.solved && fork.branches == 0; }
};

enum class TraceNext { Enter, Skip, End };

// Depth first from the root. While `visit` runs, the cursor is at the node and nobody observes it.
// Returns false if `visit` ended the walk with nodes still to come. Throws Stopped on request.
bool trace_tree(Search& search, const Stop& stop,
                const std::function<TraceNext(const TraceNode&)>& visit);

}  // namespace pzl
