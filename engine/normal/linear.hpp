// Nested sums and numbers as one flat weighted sum.
#pragma once

#include <optional>
#include <vector>

#include "engine/model/graph.hpp"

namespace pzl {

struct WeightedNode {
  NodeId node;
  Integer weight;
};

struct LinearForm {
  std::vector<NodeId> terms;     // Ascending; none is a Constant, Sum or Digits.
  std::vector<Integer> weights;  // None is 0.
  Integer offset;
};

// With a `modulus` other than 0, the weights and the offset are reduced by it. Each operand handled
// is charged to `budget`, and the answer is nothing once that is spent.
std::optional<LinearForm> linear_form(const Graph& graph, std::vector<WeightedNode> sum,
                                      const Integer& modulus, std::int64_t& budget);

// A bound on the size of the weighted sum, and of the sum of any of its terms.
Integer largest_sum(const Graph& graph, std::span<const NodeId> terms,
                    std::span<const Integer> weights);

}  // namespace pzl
