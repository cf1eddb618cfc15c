// pzl solve: solutions, then their count.
#include <algorithm>

#include "verbs/runs/runs.hpp"
#include "verbs/runs/showing.hpp"

namespace pzl {
namespace {

// How long someone who only asked for a solution is made to wait for the count.
constexpr double kSecondsToCount = 10;

Outcome show_each(const Model& model, const SolveOptions& options, Showing& showing) {
  return list_solutions(model, options, [&](const Assignment& solution) {
    showing.show(solution);
    return !options.stop->requested();
  });
}

// Most puzzles have one solution, and the search that finds it goes on to prove that. Only a second
// one calls for a count, which can be far quicker than a listing.
Outcome show_first_and_count(Command& command, const Model& model, SolveOptions options,
                             Showing& showing) {
  const bool impatient = !command.options().json && !command.options().time_limit;
  Deadline patience(*options.stop);
  options.stop = &patience.stop();
  options.limit = 2;
  Outcome outcome = list_solutions(model, options, [&](const Assignment& solution) {
    if (showing.shown() > 0) return true;
    showing.show(solution);
    if (impatient) patience.start(command.host(), kSecondsToCount);
    return true;
  });
  if (outcome.status == Outcome::Status::ReachedLimit) {
    const Outcome listed = outcome;
    options.limit.reset();
    outcome = count_solutions(model, options);
    if (outcome.status == Outcome::Status::Stopped) {
      outcome.count = std::max(outcome.count, listed.count);
    }
    outcome.stats.nodes += listed.stats.nodes;
    outcome.stats.compile_seconds += listed.stats.compile_seconds;
    outcome.stats.search_seconds += listed.stats.search_seconds;
  }
  if (patience.has_passed() && outcome.status == Outcome::Status::Stopped) {
    command.messages().note("the count was stopped after 10 s", "`pzl count` has no time limit");
  }
  return outcome;
}

Status solve_one(Command& command, const Run& run) {
  if (command.options().shard) return solve_shard(command, run);
  const Model& model = run.puzzle.model;
  const bool lists = command.options().all || command.options().limit;
  const SolveOptions options = command.solve_options(model);
  Showing showing(command, run);
  const Outcome outcome = lists ? show_each(model, options, showing)
                                : show_first_and_count(command, model, options, showing);
  const bool has_none = outcome.status == Outcome::Status::Complete && outcome.count == 0;
  if (has_none) note_plain_reason(command, model);
  showing.finish(outcome);
  command.report_stats(outcome.stats);
  if (has_none) return Status::Failed;
  const bool answered =
      outcome.status != Outcome::Status::Stopped || (!lists && showing.shown() > 0);
  return answered ? Status::Done : Status::Stopped;
}

}  // namespace

Status run_solve(Command& command) {
  return for_each_run(command, LineTask::Solve,
                      [&](const Run& run) { return solve_one(command, run); });
}

}  // namespace pzl
