// Asks of one subset of a puzzle's rules after another whether they can all hold.
#pragma once

#include "engine/explain/attempt.hpp"
#include "engine/solve/batch.hpp"

namespace pzl {

// Each rule gets a switch, so the rules are compiled once and a subset is only a Part. Switched
// rules reason more weakly, so a subset that is not soon settled is compiled by itself.
class RuleSubsets {
 public:
  // The puzzle and the options must outlive it. Both throw Stopped on request.
  RuleSubsets(const Compiled& puzzle, std::vector<RuleId> rules, const SolveOptions& options);
  // `on` is per rule of the model. Gives up after about `budget`.
  Attempt attempt(const std::vector<bool>& on, Work budget);

 private:
  const Compiled& puzzle_;
  const SolveOptions& options_;
  const std::vector<RuleId> rules_;
  const Model switched_;
  Compiled compiled_;
  Batch batch_;
};

}  // namespace pzl
