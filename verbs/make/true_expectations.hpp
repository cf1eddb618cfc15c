// Rewrites the `expect` lines of a new puzzle, so that they hold.
#pragma once

#include "verbs/make/setter.hpp"

namespace pzl::making {

struct Restated {
  std::string text;
  // Those that could not be worked out, and now say `expect some`. Ascending.
  std::vector<std::uint32_t> weakened_lines;
};

// Throws Stopped on request.
Restated with_true_expectations(const Made& made, const SolveOptions& options);

}  // namespace pzl::making
