// pzl check: judges answers, and says whether unfinished ones can be finished.
#include <fmt/core.h>

#include "base/wording.hpp"
#include "dsl/formats/sudoku.hpp"
#include "show/answers/answer_file.hpp"
#include "show/explain/judgement_report.hpp"
#include "verbs/command/command.hpp"
#include "verbs/verbs.hpp"

namespace pzl {
namespace {

void judge_answers(Command& command, const Puzzle& puzzle, const AnswerFile& answers,
                   std::span<const Span> lines, JudgementReport& report) {
  SolveOptions options = command.solve_options(puzzle.model);
  options.on_progress = nullptr;
  Judge judge(puzzle.model, options);
  answers.read(lines, puzzle, [&](const Answer& answer) {
    command.stop().throw_if_requested();
    report.add(puzzle.model, judge.judge(answer));
  });
}

// A file of several sudoku takes its answers in order, as `solve` prints them.
void judge_sudoku_answers(Command& command, PuzzleFile& file, const AnswerFile& answers,
                          JudgementReport& report) {
  SudokuReader reader(file.name(), file.stream().source());
  const std::vector<std::span<const Span>> runs = answers.runs();
  std::size_t done = 0;
  for (std::optional<PuzzleLine> sudoku = next_sudoku(reader); sudoku; ++done) {
    std::optional<PuzzleLine> next = next_sudoku(reader);
    const bool is_alone = done == 0 && !next;
    if (!is_alone && (done == runs.size() || (!next && done + 1 < runs.size()))) {
      throw UsageError(
          fmt::format("{} holds several puzzles, but the answer is not a line for each",
                      in_quotes(file.name())),
          "choose one puzzle with --problem N");
    }
    const LoadOptions options{command.options().settings, &command.stop()};
    Puzzle puzzle{load_sudoku(file.name(), *sudoku, options), Format::Sudoku};
    command.accept(puzzle);
    judge_answers(command, puzzle, answers, is_alone ? answers.lines() : runs[done], report);
    sudoku = std::move(next);
  }
}

}  // namespace

Status run_check(Command& command) {
  const Options& options = command.options();
  if (options.operands[0] == "-" && options.operands[1] == "-") {
    throw Refusal("the puzzle and the answer cannot both come from the standard input");
  }
  PuzzleFile file(options.operands[0], options, command.stop());
  JudgementReport report(command.out(), options.json);
  if (file.format() == Format::Sudoku && !options.problem) {
    judge_sudoku_answers(command, file, AnswerFile(command.read_file(options.operands[1])), report);
  } else {
    const Puzzle puzzle = command.load_puzzle(file, {});
    const AnswerFile answers(command.read_file(options.operands[1]));
    judge_answers(command, puzzle, answers, answers.lines(), report);
  }
  return report.finish();
}

}  // namespace pzl
