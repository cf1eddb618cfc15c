// pzl model: what the file became, and what the chosen engine makes of it.
#include "show/explain/overview_report.hpp"
#include "verbs/command/command.hpp"
#include "verbs/verbs.hpp"

namespace pzl {

Status run_model(Command& command) {
  const Puzzle puzzle = command.load_puzzle();
  const Overview overview(puzzle.model, command.solve_options(puzzle.model));
  if (command.options().json) {
    write_overview_json(overview, command.stop(), command.out());
  } else {
    write_overview_text(overview, command.style(), command.options().all, command.out());
  }
  return Status::Done;
}

}  // namespace pzl
