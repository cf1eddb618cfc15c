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

bool CutCount::run(double until) { return schedule_ && note(schedule_->run(until - earlier_work_)); }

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

bool is_refuted_by_symmetry(Compiled& puzzle, Query& query, Schedule& plain, const Cut& known) {
  const std::string_view engine = query.engine;
  Query aside(query.options);
  aside.options.on_progress = {};
  const TotalRequest request{.question = Question::One, .enough = 1};
  RuleCut rules(puzzle.rules_alone(), aside, known);
  CutCount count(puzzle.rules_alone(), aside, request);
  bool is_cut = false;
  while ((is_cut || rules.is_open()) &&
         plain.run_past(rules.next_turn()) == Schedule::Status::Paused &&
         plain.tallies().total.found == 0) {
    if (rules.improve_beside(plain.work())) {
      count.start(rules.cut(), rules.trunk());
      is_cut = true;
    }
    if (!is_cut || count.run(puzzle.policy().cut_share * plain.work())) continue;
    if (!count.total().whole || count.total().solutions != 0) break;
    query.engine = engine;
    return true;
  }
  return false;
}

}  // namespace pzl
