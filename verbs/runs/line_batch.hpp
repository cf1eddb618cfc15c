// A file with a puzzle on each line, on all threads, in order and in flat memory.
#pragma once

#include <functional>
#include <optional>

#include "dsl/formats/lines.hpp"
#include "verbs/runs/runs.hpp"

namespace pzl {

struct LineFeed {
  const InputFile& file;
  NextLine next;  // One thread at a time.
  // Throws Refusal. Any number of threads at once.
  std::function<void(std::string_view picture, Part& givens)> read_givens;
};

// Each line adds givens to the run's puzzle.
Status run_lines(Command& command, LineTask task, const Run& run, const LineFeed& feed);

}  // namespace pzl
