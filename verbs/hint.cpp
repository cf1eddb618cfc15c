// pzl hint: the easiest next step from the givens or from a position, or the whole way.
#include "base/wording.hpp"
#include "show/answers/answer_file.hpp"
#include "show/explain/hint_report.hpp"
#include "verbs/command/command.hpp"

namespace pzl {
namespace {

Answer only_answer(const AnswerFile& file, const Puzzle& puzzle, Blanks blanks) {
  std::optional<Answer> only;
  const auto keep = [&](const Answer& answer) {
    if (only || answer.says_none) {
      throw UsageError(only ? "a hint starts from one position, but ANSWER holds several"
                            : "a hint starts from a position, but ANSWER says `no solution`",
                       "`pzl check` judges such answers");
    }
    only = answer;
  };
  file.read(file.lines(), puzzle, keep, blanks);
  return *only;
}

Standing starting_point(Command& command, const Puzzle& puzzle, Compiled& compiled,
                        const SolveOptions& options) {
  const std::vector<std::string>& operands = command.options().operands;
  if (operands.size() == 1) {
    const Answer nothing{.values{puzzle.model.unknowns.size(), std::nullopt}, .asks = true};
    return standing_of(compiled, options, nothing, nothing);
  }
  const AnswerFile file(command.read_file(operands[1]));
  const Answer as_whole = only_answer(file, puzzle, Blanks::Meant);
  return standing_of(compiled, options, as_whole, only_answer(file, puzzle, Blanks::Open));
}

Status walk_path(Command& command, const Puzzle& puzzle, Path& path, StepWords& words) {
  const Options& options = command.options();
  const HintReport report(puzzle, words, command.style());
  const std::uint64_t most = options.steps.value_or(options.all ? UINT64_MAX : 1);
  for (std::size_t steps = 0; steps < most; ++steps) {
    const std::optional<PathStep> step = path.next();
    if (!step) {
      command.out().write(options.json ? path_end_json(path, steps)
                                       : path_end_text(path, steps) + '\n');
      break;
    }
    words.take(*step);
    command.out().write(options.json ? words.json(*step) : report.listed(*step, steps + 1));
    command.out().flush();
  }
  return Status::Done;
}

Status give_hints(Command& command, const Puzzle& puzzle, Compiled& compiled) {
  SolveOptions options = command.solve_options(puzzle.model);
  options.on_progress = nullptr;
  options.up_to = UpTo::None;
  const Standing standing = starting_point(command, puzzle, compiled, options);
  StepWords words(puzzle, standing.entries);
  const bool json = command.options().json;
  switch (standing.verdict) {
    case Standing::Verdict::Sound:
      break;
    case Standing::Verdict::Wrong:
      command.out().write(json ? wrong_position_json(puzzle.model, words, standing)
                               : HintReport(puzzle, words, command.style()).wrong(standing));
      return standing.is_minimal ? Status::Failed : Status::Stopped;
    case Standing::Verdict::NoSolution:
      command.out().write(json ? JsonObject("no_solution").line()
                               : "The puzzle has no solution. `pzl why` says why.\n");
      return Status::Failed;
  }
  Path path(compiled, options, standing.entries);
  return walk_path(command, puzzle, path, words);
}

}  // namespace

Status run_hint(Command& command) {
  const Puzzle puzzle = command.load_puzzle();
  if (const std::optional<Objective>& objective = puzzle.model.objective) {
    throw UsageError(
        std::string("`pzl hint` takes no puzzle with `") +
            (objective->maximises ? "maximise`" : "minimise`"),
        "a step must follow from rules: put a `require` for the best value in its place");
  }
  Compiled compiled(puzzle.model, command.stop());
  const Status status = give_hints(command, puzzle, compiled);
  command.report_stats(compiled);
  return status;
}

}  // namespace pzl
