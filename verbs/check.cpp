// pzl check: judges answers, and says whether unfinished ones can be finished.
#include <fmt/core.h>

#include "base/wording.hpp"
#include "dsl/formats/sudoku.hpp"
#include "show/answers/answer_file.hpp"
#include "show/explain/judgement_report.hpp"
#include "verbs/command/command.hpp"

namespace pzl {
namespace {

void judge_answers(Command& command, const Puzzle& puzzle, const AnswerFile& answers,
                   std::span<const Span> lines, JudgementReport& report) {
  SolveOptions options = command.solve_options(puzzle.model);
  options.on_progress = nullptr;
  Compiled compiled(puzzle.model, command.stop());
  {
    // Its searches tell the ledger of their work when they end.
    Judge judge(compiled, options);
    answers.read(lines, puzzle, [&](const Answer& answer) {
      command.stop().throw_if_requested();
      command.out().write(report.add(puzzle.model, judge.judge(answer)));
    });
  }
  command.report_stats(compiled);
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
  PuzzleFile file = command.find_puzzle(options.operands[0]);
  JudgementReport report(options.json);
  if (file.format() == Format::Sudoku && !options.problem) {
    judge_sudoku_answers(command, file, AnswerFile(command.read_file(options.operands[1])), report);
  } else {
    const Puzzle puzzle = command.load_puzzle(file, {});
    const AnswerFile answers(command.read_file(options.operands[1]));
    judge_answers(command, puzzle, answers, answers.lines(), report);
  }
  command.out().write(report.finish());
  return report.any_stopped()  ? Status::Stopped
         : report.any_failed() ? Status::Failed
                               : Status::Done;
}

}  // namespace pzl
