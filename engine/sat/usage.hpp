// How the constraints and the objective read each node, which decides how it is best encoded.
#pragma once

#include "engine/normal/problem.hpp"
#include "engine/sat/circuit.hpp"

namespace pzl::sat {

inline bool is_sum(Op op) { return op == Op::Sum || op == Op::Digits; }

// The values of an Op::Reach that need literals. The constraints allow none that is lower.
struct Window {
  std::uint32_t low = 0, high = 0;
  bool is_ceiling = false;  // Nor any that is higher. If not, `high` stands for those too.
};

struct Use {
  // For a number: "true is sure" if it must not be overstated, and "false is sure" if not
  // understated.
  Needs needs;
  bool is_shared_sum = false;  // It is added up once, and not spread into each of its readers.
  bool by_value = false;       // Some reader asks about each of its values.
  std::uint32_t reads = 0;     // Counted through sums.
  Window window;
};

// Per node.
std::vector<Use> uses_in(const Problem& problem);
// Its last step.
void find_windows(const Problem& problem, std::vector<Use>& uses);

}  // namespace pzl::sat
