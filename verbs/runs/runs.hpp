// One command may be many runs: one per combination of --for, and per line of --givens or of a
// sudoku file.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "dsl/formats/lines.hpp"
#include "verbs/command/command.hpp"

namespace pzl {

// One loaded puzzle, and the values of --for that made it.
struct Run {
  Puzzle puzzle;
  std::vector<Setting> varied;

  // Those values, each followed by a tab.
  std::string columns() const;
};

// As LineReader::next.
using NextLine = std::function<std::optional<PuzzleLine>(bool may_wait)>;
// The pictures in the file of --givens. Throws Refusal if the model can take no givens.
NextLine givens_lines(const Model& model, InputFile& file);

// What a verb does with each line of a file of puzzles.
enum class LineTask { Count, Solve };

// Calls `run_one` for each run that is not a line, and gives the worst status.
Status for_each_run(Command& command, LineTask task,
                    const std::function<Status(const Run&)>& run_one);

// Calls `run` with each combination of the values of --for. A failure does not end the batch.
Status for_each_combination(Command& command,
                            const std::function<Status(const std::vector<Setting>&)>& run);

// "n = 4, k = 2".
std::string settings_text(const std::vector<Setting>& settings);

// Says on stderr why there is no solution, if that is plain.
void note_plain_reason(Command& command, Compiled& puzzle);

// `count` with --checkpoint, --shard or both.
Status count_long(Command& command, const Puzzle& puzzle);

// Shows the solutions that belong to the shard: the first, or those of --all or --limit.
Status solve_shard(Command& command, const Run& run);

}  // namespace pzl
