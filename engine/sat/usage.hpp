// How the constraints and the objective read each node, which decides how it is best encoded.
#pragma once

#include "engine/normal/problem.hpp"
#include "engine/sat/circuit.hpp"

namespace pzl::sat {

inline bool is_sum(Op op) { return op == Op::Sum || op == Op::Digits; }

struct Use {
  // For a number: "true is sure" if it must not be overstated, and "false is sure" if not
  // understated.
  Needs needs;
  bool is_shared_sum = false;  // It is added up once, and not spread into each of its readers.
  bool by_value = false;       // Some reader asks about each of its values.
  std::uint32_t reads = 0;     // Counted through sums.
};

// Per node.
std::vector<Use> uses_in(const Problem& problem);

}  // namespace pzl::sat
