// Bounds on the cost that look at many slots at once. They only add to the rules that define the
// cost, and rest until it is given a limit. Each has one file in this folder.
#pragma once

#include <map>

#include "engine/backtrack/backtracker.hpp"
#include "engine/backtrack/compile/lowering.hpp"
#include "engine/backtrack/costs/cost_rule.hpp"

namespace pzl::backtrack {

// Sets the builder's Cost, and posts the bounds that fit the problem. It has an objective, or
// else the options have a limit.
void post_cost(const Problem& problem, const BacktrackOptions& options, Lowering& lowering,
               Builder& builder);

// These slots are alike and priced, and all differ.
void post_assignment_bound(Builder& builder, const std::vector<Var>& slots);
// These slots are priced, and their positions form one round trip of at least three steps.
void post_tour_bound(Builder& builder, const std::vector<Var>& next);

// At least `count` of the literals are true. They are on distinct slots, which are priced.
struct Need {
  Literals literals;
  std::int64_t count = 1;
};
// Leaves out the needs that some literal meets at no extra cost.
void post_needs_bound(Builder& builder, std::vector<Need> needs);

// Per slot, an amount of at most 32 bits for each position.
using Amounts = std::map<Var, std::vector<std::int64_t>>;
// The loads add up to at most `most`, which has at most 42 bits. The slots are Small and priced.
struct Limit {
  Amounts loads;
  std::int64_t most = 0;
};
inline constexpr std::size_t kMostLimits = 32;
void post_loads_bound(Builder& builder, const std::vector<Limit>& limits);

}  // namespace pzl::backtrack
