#include <fmt/core.h>

#include "base/wording.hpp"
#include "engine/long_run/long_run.hpp"
#include "verbs/long_run/checkpoint.hpp"
#include "verbs/runs/runs.hpp"
#include "verbs/runs/showing.hpp"

namespace pzl {
namespace {

SavedRun as_saved(Hand hand) {
  return {std::move(hand.portions), fmt::format("{:016x}", hand.fingerprint)};
}

std::string shard_json(const Puzzle& puzzle, Shard shard, const SavedRun& run, bool complete) {
  JsonObject record = run_record("shard", puzzle, shard);
  record.text("split", run.split).text("status", complete ? "complete" : "stopped");
  if (complete) record.raw("tally", tally_json(tally_of(run.portions)));
  return sealed(record);
}

std::string shard_sentence(Shard shard, bool complete, const Integer& solutions,
                           std::string_view note) {
  return fmt::format("shard {}/{}: {}{} in this part{}", shard.index, shard.count,
                     complete ? "" : "stopped, at least ", counted(solutions, "solution"), note);
}

void print_long_result(Command& command, const Puzzle& puzzle, const SavedRun& run,
                       const Outcome& outcome) {
  const Options& options = command.options();
  const bool complete = outcome.status == Outcome::Status::Complete;
  if (!options.shard) {
    command.out().write(options.json ? summary_json(puzzle, outcome).line()
                                     : count_text(outcome) + '\n');
  } else if (options.json) {
    command.out().write(shard_json(puzzle, *options.shard, run, complete));
  } else {
    const bool divides = puzzle.model.up_to != UpTo::None;
    command.out().write(shard_sentence(*options.shard, complete,
                                       solutions_in(tally_of(run.portions)),
                                       divides ? ", before symmetry is taken out" : "") +
                        '\n');
  }
}

// The puzzle as an earlier release had it, if the checkpoint is of that.
std::optional<Puzzle> earlier_form_in_checkpoint(Command& command, const Puzzle& puzzle,
                                                 Shard shard) {
  const std::optional<std::string>& path = command.options().checkpoint;
  if (!path || !puzzle.earlier_form || command.host().kind_of(*path) == Host::PathKind::Missing)
    return std::nullopt;
  Puzzle earlier{puzzle.earlier_form(command.stop()), puzzle.format};
  earlier.model.up_to = command.options().up_to.value_or(earlier.model.up_to);
  if (!earlier.ok() || earlier.fingerprint == puzzle.fingerprint ||
      !Checkpoint(command, *path, earlier, shard).is_of_this_puzzle())
    return std::nullopt;
  command.messages().note("the checkpoint is of this puzzle as an earlier release had it",
                          "that is what is counted; to count it as it is now, name another file");
  return earlier;
}

}  // namespace

Status count_long(Command& command, const Puzzle& given) {
  const Shard shard = command.options().shard.value_or(Shard());
  const std::optional<Puzzle> earlier = earlier_form_in_checkpoint(command, given, shard);
  const Puzzle& puzzle = earlier ? *earlier : given;
  const SolveOptions options = command.solve_options(puzzle.model);
  require_one_tree(puzzle.model, options.engine,
                   command.options().shard ? "--shard" : "--checkpoint");
  std::optional<Checkpoint> checkpoint;
  std::optional<SavedRun> run;
  if (const std::optional<std::string>& path = command.options().checkpoint)
    run = checkpoint.emplace(command, *path, puzzle, shard).load();

  Compiled compiled(puzzle.model, command.stop());
  Outcome outcome{.status = Outcome::Status::Stopped};
  try {
    LongRun search(compiled, options, command.options().shard);
    if (checkpoint) {
      if (!run) {
        run = as_saved(search.deal());
        // A file that cannot be written should show before hours of work, not after.
        checkpoint->save(*run);
      }
      search.work_through(run->portions, [&](const std::vector<Portion>& portions) {
        checkpoint->save({portions, run->split, run->symmetric});
      });
      if (!run->symmetric && (run->symmetric = search.count_symmetric(run->portions))) {
        checkpoint->save(*run);
      }
    } else {
      Hand hand = search.deal();
      search.play(hand, nullptr);
      run = as_saved(std::move(hand));
    }
    outcome = search.outcome(run->portions, run->symmetric);
    command.report_stats(compiled);
  } catch (const Stopped&) {
    if (!run) run.emplace();
    outcome = Query(options).outcome(fewest_classes_in(tally_of(run->portions)), std::nullopt);
  }
  command.host().show_progress("");
  print_long_result(command, puzzle, *run, outcome);
  return status_of(outcome);
}

Status solve_shard(Command& command, const Run& run) {
  const Options& flags = command.options();
  const Shard shard = flags.shard.value_or(Shard());
  SolveOptions options = command.solve_options(run.puzzle.model);
  require_one_tree(run.puzzle.model, options.engine, "--shard");
  options.limit.reset();
  Showing showing(command, run);
  Integer found;
  const SolutionVisitor show = [&](const Assignment& solution) {
    if (flags.all || flags.limit || found == 0) showing.show(solution);
    return (found += 1) != flags.limit;
  };
  Compiled compiled(run.puzzle.model, command.stop());
  LongRun search(compiled, options, shard);
  Hand hand = search.deal();
  search.play(hand, &show);
  const Outcome outcome = search.outcome(hand.portions);
  const bool complete = outcome.status == Outcome::Status::Complete;
  showing.finish(shard_sentence(shard, complete, found, ""),
                 shard_json(run.puzzle, shard, as_saved(std::move(hand)), complete));
  command.report_stats(compiled);
  // An empty shard proves nothing about the puzzle, so it is no failure.
  return found == flags.limit ? Status::Done : status_of(outcome);
}

}  // namespace pzl
