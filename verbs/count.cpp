// pzl count: the number of solutions, alone.
#include "show/explain/reports.hpp"
#include "verbs/runs/runs.hpp"

namespace pzl {
namespace {

Status print_estimate(Command& command, const Puzzle& puzzle, const std::string& prefix) {
  Compiled compiled(puzzle.model, command.stop());
  const Estimate estimate = estimate_count(compiled, command.solve_options(puzzle.model),
                                           {.seed = command.options().seed.value_or(0)});
  command.out().write(command.options().json ? estimate_json(puzzle, estimate)
                                             : estimate_text(puzzle, estimate, prefix));
  if (!estimate.solutions.high) {
    command.messages().note(
        "the sample cannot be trusted: rare branches hold too much of this search for it to see");
  }
  command.report_stats(compiled);
  return Status::Done;
}

Status count_one(Command& command, const Run& run) {
  if (command.options().estimate) return print_estimate(command, run.puzzle, run.columns());
  if (command.options().checkpoint || command.options().shard) {
    return count_long(command, run.puzzle);
  }
  const Model& model = run.puzzle.model;
  Compiled puzzle(model, command.stop());
  const Outcome outcome = count_solutions(puzzle, command.solve_options(model));
  if (outcome.status == Outcome::Status::Complete && outcome.count == 0) {
    note_plain_reason(command, puzzle);
  }
  command.out().write(command.options().json ? summary_json(run.puzzle, outcome).line()
                                             : run.columns() + count_text(outcome) + '\n');
  command.report_stats(puzzle);
  return status_of(outcome);
}

}  // namespace

Status run_count(Command& command) {
  return for_each_run(command, LineTask::Count,
                      [&](const Run& run) { return count_one(command, run); });
}

}  // namespace pzl
