// A count that starts again whenever it has a better cut.
#pragma once

#include "engine/solve/rule_cut.hpp"
#include "engine/solve/total.hpp"

namespace pzl {

class CutCount {
 public:
  // All three must outlive it.
  CutCount(Compiled& puzzle, Query& query, const TotalRequest& request)
      : puzzle_(puzzle), query_(query), request_(request) {}

  // Layered counts take `trunk` if the cut has several sectors.
  void start(const Cut& cut, const Sector& trunk);

  // These return whether it may go on, and throw Stopped.
  bool run(double until);
  // Runs until it is the turn of `rules`, and starts again if they then have a better cut. It does
  // nothing once they are closed.
  bool take_turns(RuleCut& rules);

  // The one that has not ended.
  Schedule& schedule() { return *schedule_; }
  Total total() const;

 private:
  double work() const { return earlier_work_ + (schedule_ ? schedule_->work() : 0); }
  bool note(Schedule::Status status);

  Compiled& puzzle_;
  Query& query_;
  const TotalRequest& request_;
  std::optional<Schedule> schedule_;
  Schedule::Status status_ = Schedule::Status::Paused;
  std::optional<std::string_view> engine_;  // That of the first start to have settled.
  double earlier_work_ = 0;
  Integer earlier_solutions_;
};

// Runs a schedule for as long as it has found nothing, and beside it one that is cut by the
// symmetries of the rules, if they beat the cut that it has. Returns whether that one has shown that
// there is no solution. Throws Stopped.
bool is_refuted_by_symmetry(Compiled& puzzle, Query& query, Schedule& plain, const Cut& known);

}  // namespace pzl
