// pzl why: why a puzzle has no solution, several, or just one.
#include "show/explain/reports.hpp"
#include "verbs/command/command.hpp"

namespace pzl {

Status run_why(Command& command) {
  const Puzzle puzzle = command.load_puzzle();
  SolveOptions options = command.solve_options(puzzle.model);
  options.on_progress = nullptr;
  Compiled compiled(puzzle.model, command.stop());
  const Diagnosis diagnosis = diagnose(compiled, options);
  command.out().write(command.options().json ? diagnosis_json(puzzle, diagnosis)
                                             : diagnosis_text(puzzle, diagnosis, command.style()));
  command.report_stats(compiled);
  return is_complete(diagnosis) ? Status::Done : Status::Stopped;
}

}  // namespace pzl
