#pragma once

#include <stdexcept>

namespace pzl {

// The request cannot be met, through no fault of ours: a limit is passed, or the puzzle does not
// fit the engine or format asked for. The message names the cause in the user's terms.
struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace pzl
