// Whether a position can be finished, and what each open slot can still hold.
#pragma once

#include <optional>
#include <vector>

#include "engine/solve/batch.hpp"

namespace pzl {

struct Candidates {
  SlotId slot;
  // Ascending. Each is in some solution, and no other is: an unknown's values or, for a cell's
  // cover, PieceIds and kBare.
  std::vector<std::uint32_t> values;
};

struct Completion {
  bool possible = false;
  std::optional<std::uint64_t> ways;   // If they were few enough to go through.
  std::vector<Candidates> candidates;  // Empty unless `possible` and `complete`.
  bool complete = true;                // False if it was stopped once `possible` was known.
};

// Serves many positions. The puzzle must outlive it.
class Completer {
 public:
  // Both throw Stopped on request.
  Completer(Compiled& puzzle, const SolveOptions& options);
  Completion complete(const Part& forced, const std::vector<SlotId>& open);

 private:
  class Hunt;

  const Model& model_;
  const Stop& stop_;
  std::vector<std::vector<PlacementId>> covering_;  // Per cell.
  Batch batch_;
};

}  // namespace pzl
