// Looks for the symmetries of the rules beside a schedule, out of a share of its work.
#pragma once

#include "engine/solve/schedule.hpp"
#include "engine/symmetry/orbits/cutter.hpp"

namespace pzl {

// The best cut so far. Its sectors serve for the total, not for classes.
class RuleCut {
 public:
  // `known` is a cut to beat. Unless it `counts`, its cuts only keep whether there is a solution.
  // The puzzle and the query must outlive it.
  RuleCut(Compiled& puzzle, Query& query, Cut known, bool counts = true);

  // Whether it may yet find a better one.
  bool is_open() const;
  // The work that the schedules must have done in all before its next turn.
  double next_turn() const { return next_turn_; }
  // These take that turn, and return whether there is a new cut: one that the schedule had better
  // start again on, or one that is worth searching beside it. They throw Stopped.
  bool improve_on(const Schedule& schedule, double work);
  bool improve_beside(double work);
  // Whether its last turn ended before it had done all that seemed worth doing.
  bool wants_more() const { return wants_more_; }

  const Cut& cut() const { return cut_; }
  // One sector that stands for all, for the layered counts.
  const Sector& trunk() const { return trunk_; }

 private:
  // `search` is the work that `cut_` is thought to need.
  void look(double until, double search);
  bool adopt_if(bool pays);

  Compiled& puzzle_;
  Query& query_;
  const Policy& policy_;
  const bool counts_;
  std::optional<orbits::Cutter> cutter_;
  Cut cut_;
  Sector trunk_;
  double share_ = 1;  // Of the search, that `cut_` leaves.
  double next_turn_;
  bool wants_more_ = true;
};

}  // namespace pzl
