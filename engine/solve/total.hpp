// Counts all the solutions of a puzzle: by multiplying its components, or with a cut by symmetry.
#pragma once

#include "engine/solve/schedule.hpp"
#include "engine/symmetry/cut.hpp"

namespace pzl {

struct Total {
  Integer solutions;  // A lower bound unless `whole`.
  bool whole = false;
};

struct TotalRequest {
  // A cut that is already known. Without one, unless every solution is to be visited, one is looked
  // for.
  const Cut* cut = nullptr;
  Question question = Question::All;
  std::optional<Integer> enough;  // It ends on reaching this many.
  // Hears the share done and the solutions so far.
  std::function<void(double, const Integer&)> report = [](double, const Integer&) {};
};

Total count_total(Compiled& puzzle, Query& query, const TotalRequest& request);

// Whether one of several components has no solution. A search of the whole may take far longer to
// find that out.
bool has_empty_component(Compiled& puzzle, Query& query);

}  // namespace pzl
