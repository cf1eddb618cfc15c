// pzl count: the number of solutions, alone.
#include "show/results.hpp"
#include "verbs/long_run/long_verbs.hpp"
#include "verbs/runs/runs.hpp"
#include "verbs/verbs.hpp"

namespace pzl {
namespace {

Status count_one(Command& command, const Run& run) {
  if (command.options().estimate) return print_estimate(command, run.puzzle, run.columns());
  if (command.options().checkpoint || command.options().shard) {
    return count_long(command, run.puzzle);
  }
  const Model& model = run.puzzle.model;
  const Outcome outcome = count_solutions(model, command.solve_options(model));
  if (outcome.status == Outcome::Status::Complete && outcome.count == 0) {
    note_plain_reason(command, model);
  }
  command.out().write(command.options().json ? summary_json(run.puzzle, outcome).line()
                                             : run.columns() + count_text(outcome) + '\n');
  command.report_stats(outcome.stats);
  return outcome.status == Outcome::Status::Stopped ? Status::Stopped : Status::Done;
}

}  // namespace

Status run_count(Command& command) {
  return for_each_run(command, LineTask::Count,
                      [&](const Run& run) { return count_one(command, run); });
}

}  // namespace pzl
