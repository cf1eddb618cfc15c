#include "engine/solve/cut_count.hpp"

#include <algorithm>

namespace pzl {

void CutCount::start(const Cut& cut, const Sector& trunk) {
  if (!cut.method.empty()) puzzle_.ledger().note_saving("search cut by " + cut.method);
  if (schedule_ && schedule_->is_settled() && !engine_) engine_ = query_.engine;
  earlier_work_ = work();
  earlier_solutions_ = total().solutions;
  schedule_.reset();
  status_ = cut.sectors.empty() ? Schedule::Status::Finished : Schedule::Status::Paused;
  if (cut.sectors.empty()) return;
  Task task{.jobs = jobs_of(cut),
            .question = request_.question,
            .enough = request_.enough,
            .with_deciders = true};
  if (cut.sectors.size() > 1) task.uncut = {{trunk.part, trunk.weight}};
  task.watch = [this](double share, const Tallies& tallies) {
    request_.report(share, tallies.total.found);
    return !request_.enough || tallies.total.found < *request_.enough;
  };
  schedule_.emplace(puzzle_, query_, std::move(task));
}

// Threads may decide whether it starts again, and the name that is shown must not tell.
bool CutCount::note(Schedule::Status status) {
  status_ = status;
  if (engine_) query_.engine = *engine_;
  return status_ == Schedule::Status::Paused;
}

bool CutCount::run(double until) {
  return schedule_ && note(schedule_->run(until - earlier_work_));
}

bool CutCount::take_turns(RuleCut& rules) {
  if (!schedule_ || !rules.is_open()) return false;
  if (!note(schedule_->run_past(rules.next_turn() - earlier_work_))) return false;
  if (rules.improve_on(*schedule_, work())) start(rules.cut(), rules.trunk());
  return true;
}

Total CutCount::total() const {
  const Integer found = schedule_ ? schedule_->tallies().total.found : 0;
  return {std::max(earlier_solutions_, found), status_ == Schedule::Status::Finished};
}

Refuter::Refuter(Compiled& puzzle, Query& query, const Cut& known)
    : query_(query),
      engine_(query.engine),
      aside_(query.options),
      share_(puzzle.policy().cut_share),
      rules_(puzzle.rules_alone(), aside_, known, false),
      count_(puzzle.rules_alone(), aside_, request_) {}

bool Refuter::race(Schedule& plain) {
  while (is_open() && plain.run_past(rules_.next_turn()) == Schedule::Status::Paused &&
         plain.tallies().total.found == 0) {
    if (take_turn(plain.work())) return true;
  }
  return false;
}

bool Refuter::take_turn(double work) {
  if (!is_open()) return false;
  if (rules_.improve_beside(work)) {
    count_.start(rules_.cut(), rules_.trunk());
    is_cut_ = true;
  }
  if (!is_cut_ || count_.run(share_ * work)) return false;
  has_ended_ = true;
  if (!count_.total().whole || count_.total().solutions != 0) return false;
  query_.engine = engine_;  // Threads decide how far the schedule has come.
  return true;
}

}  // namespace pzl
