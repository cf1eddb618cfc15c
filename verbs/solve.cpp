// pzl solve: solutions, then their count.
#include <algorithm>

#include "engine/make/random_solution.hpp"
#include "verbs/runs/runs.hpp"
#include "verbs/runs/showing.hpp"

namespace pzl {
namespace {

// How long someone who only asked for a solution is made to wait for the count.
constexpr double kSecondsToCount = 10;

Outcome show_each(Compiled& puzzle, const SolveOptions& options, Showing& showing) {
  return list_solutions(puzzle, options, [&](const Assignment& solution) {
    showing.show(solution);
    return !puzzle.stop().requested();
  });
}

// Most puzzles have one solution, and the search that finds it goes on to prove that. Only a second
// one calls for a count, which can be far quicker than a listing.
Outcome list_then_count(Compiled& puzzle, SolveOptions options, const SolutionVisitor& visit) {
  options.limit = 2;
  Outcome listed = list_solutions(puzzle, options, visit);
  if (listed.status != Outcome::Status::ReachedLimit) return listed;
  options.limit.reset();
  Outcome counted = count_solutions(puzzle, options);
  if (counted.status == Outcome::Status::Stopped)
    counted.count = std::max(counted.count, listed.count);
  return counted;
}

Outcome show_one_and_count(Command& command, Compiled& puzzle, const SolveOptions& options,
                           Deadline& patience, Showing& showing) {
  const Options& flags = command.options();
  const SolutionVisitor show_first = [&](const Assignment& solution) {
    if (showing.shown() > 0) return true;
    showing.show(solution);
    if (!flags.json && !flags.time_limit) patience.start(command.host(), kSecondsToCount);
    return true;
  };
  if (flags.seed) {
    Outcome picked = list_one_at_random(puzzle, options, *flags.seed, show_first);
    if (picked.count == 0 || flags.limit) return picked;
  }
  Outcome outcome = list_then_count(puzzle, options, show_first);
  outcome.count = std::max<Integer>(outcome.count, showing.shown());
  if (patience.has_passed() && outcome.status == Outcome::Status::Stopped) {
    command.messages().note("the count was stopped after 10 s", "`pzl count` has no time limit");
  }
  return outcome;
}

// A plain `solve` needs one best solution and no count. A stopped one shows the best so far.
Outcome show_best(Compiled& puzzle, const SolveOptions& options, bool lists,
                  std::optional<std::uint64_t> seed, Showing& showing) {
  const Best best = find_best(puzzle, options);
  Outcome outcome{best.is_proved ? Outcome::Status::Complete : Outcome::Status::Stopped};
  outcome.engine = best.engine;
  if (!best.solution) return outcome;
  outcome.count = 1;
  outcome.best = puzzle.model().objective->value_of(best.cost);
  outcome.best_is_proved = best.is_proved;
  if (best.is_proved) outcome.status = Outcome::Status::FoundBest;
  if (best.is_proved && seed) {
    const auto show = [&](const Assignment& solution) { return showing.show(solution), true; };
    const Outcome::Status status = list_one_at_random(puzzle, options, *seed, show).status;
    if (lists || status == Outcome::Status::Stopped) outcome.status = status;
  } else if (best.is_proved && lists) {
    outcome = show_each(puzzle, options, showing);
  }
  if (showing.shown() == 0) showing.show(*best.solution);
  return outcome;
}

Status solve_one(Command& command, const Run& run) {
  if (command.options().shard) return solve_shard(command, run);
  const Model& model = run.puzzle.model;
  const bool lists = command.options().all || command.options().limit;
  const std::optional<std::uint64_t> seed = command.options().seed;
  const SolveOptions options = command.solve_options(model);
  Deadline patience(command.stop());
  Compiled puzzle(model, patience.stop());
  Showing showing(command, run);
  const Outcome outcome = model.objective ? show_best(puzzle, options, lists, seed, showing)
                          : lists && !seed
                              ? show_each(puzzle, options, showing)
                              : show_one_and_count(command, puzzle, options, patience, showing);
  const bool has_none = outcome.status == Outcome::Status::Complete && outcome.count == 0;
  if (has_none) note_plain_reason(command, puzzle);
  showing.finish(outcome);
  command.report_stats(puzzle);
  if (has_none) return Status::Failed;
  const bool answered = outcome.status != Outcome::Status::Stopped ||
                        (!lists && !model.objective && showing.shown() > 0);
  return answered ? Status::Done : Status::Stopped;
}

}  // namespace

Status run_solve(Command& command) {
  return for_each_run(command, LineTask::Solve,
                      [&](const Run& run) { return solve_one(command, run); });
}

}  // namespace pzl
