// Whether a position can be finished, and what each open slot can still hold.
#pragma once

#include <optional>
#include <vector>

#include "engine/explain/check/openings.hpp"
#include "engine/explain/rivals.hpp"

namespace pzl {

struct Completion {
  bool possible = false;
  std::optional<std::uint64_t> ways;   // If they were few enough to go through.
  std::vector<Candidates> candidates;  // Empty unless `possible` and `complete`.
  bool complete = true;                // False if it was stopped once `possible` was known.
};

// Serves many positions. The puzzle must outlive it. Both functions throw Stopped on request.
class Completer {
 public:
  // With an objective, `best_cost` is that of the whole puzzle, and only the best solutions count.
  Completer(Compiled& puzzle, const SolveOptions& options, std::optional<Integer> best_cost = {});
  // `open` ascends.
  Completion complete(const Part& forced, const std::vector<SlotId>& open);

 private:
  class Hunt;

  Compiled& puzzle_;
  const std::optional<Integer> best_cost_;
  const std::vector<std::vector<SlotValue>> covers_;
  Batch batch_;
  Rivals rivals_;
};

}  // namespace pzl
