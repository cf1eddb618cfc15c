// pzl model: what the file became, and what the chosen engine makes of it.
#include "show/explain/reports.hpp"
#include "verbs/command/command.hpp"

namespace pzl {

Status run_model(Command& command) {
  const Puzzle puzzle = command.load_puzzle();
  Compiled compiled(puzzle.model, command.stop());
  const Overview overview(compiled, command.options().engine);
  if (command.options().json) {
    write_overview_json(overview, [&](const std::string& line) {
      command.stop().throw_if_requested();
      command.out().write(line);
    });
  } else {
    command.out().write(overview_text(overview, command.style(), command.options().all));
  }
  return Status::Done;
}

}  // namespace pzl
