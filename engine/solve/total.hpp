// Counts all the solutions of a puzzle: by multiplying its components, or with a cut by symmetry.
#pragma once

#include "engine/solve/schedule.hpp"
#include "engine/solve/symmetry_plan.hpp"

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

// The start of `count_total`, for a plan that is respected: it ends when the cut is not likely to
// get better, or after about `most` work.
struct Opening {
  Cut cut;
  Total total;  // So far.
  bool may_improve = false;
};
Opening open_total(Compiled& puzzle, const Query& query, const SymmetryPlan& plan, double most);

std::vector<Job> jobs_of(const Cut& cut);

// If there are several components, counts all but one that is large.
struct OtherComponents {
  Integer product;
  std::vector<SlotId> open;  // The slots of the one that is left, if any is.
};
// Throws Stopped.
std::optional<OtherComponents> count_other_components(Compiled& puzzle, Query& query);

// Whether one of several components has no solution. A search of the whole may take far longer to
// find that out.
bool has_empty_component(Compiled& puzzle, Query& query);

}  // namespace pzl
