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

  bool is_paused() const { return status_ == Schedule::Status::Paused; }
  // Only while it is paused.
  Schedule& schedule() { return *schedule_; }
  Total total() const;
  double work() const { return earlier_work_ + (schedule_ ? schedule_->work() : 0); }

 private:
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

// Beside a schedule that has found nothing, searches a cut of its own for one solution, if the
// symmetries of the rules give a far better one.
class Refuter {
 public:
  // `known` is the schedule's cut. The puzzle and the query must outlive it.
  Refuter(Compiled& puzzle, Query& query, const Cut& known);

  // These return whether there is no solution, and throw Stopped. The first runs the schedule for
  // as long as that is in doubt; the second takes one turn, after so much work of the schedule's.
  bool race(Schedule& plain);
  bool take_turn(double work);

 private:
  bool is_open() const { return !has_ended_ && (is_cut_ || rules_.is_open()); }

  Query& query_;
  const std::string_view engine_;
  Query aside_;
  const TotalRequest request_{.question = Question::One, .enough = 1};
  const double share_;
  RuleCut rules_;
  CutCount count_;
  bool is_cut_ = false, has_ended_ = false;
};

}  // namespace pzl
