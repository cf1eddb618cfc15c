// Judges one `expect` line.
#pragma once

#include <string>

#include "verbs/command/command.hpp"

namespace pzl {

struct TestResult {
  // Done: it passed. Stopped: it was skipped. Any other: it failed, or could not be run.
  Status status = Status::Done;
  std::string detail;  // What was found instead.
};

// `puzzle` is `file` as loaded with no settings.
TestResult judge_expectation(Command& command, PuzzleFile& file, const Puzzle& puzzle,
                             std::size_t index);

// "expect 39,816 with leading_zeros = false", on one line.
std::string expectation_text(const Expectation& expectation);

}  // namespace pzl
