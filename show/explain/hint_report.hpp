// What `pzl hint` prints. Text is safe for a terminal, and reads back as the position that it
// draws.
#pragma once

#include <string>

#include "show/explain/step_words.hpp"
#include "show/results.hpp"

namespace pzl {

// The puzzle and the words must outlive it. Each line ends in "\n".
class HintReport {
 public:
  HintReport(const Puzzle& puzzle, const StepWords& words, TextStyle style);

  // The position before the step, with the step and its rules marked, and then both in words.
  std::string hint(const Assignment& position, const PathStep& step) const;
  // One of many, numbered from 1.
  std::string listed(const PathStep& step, std::size_t number) const;
  std::string drawing(const Assignment& position) const;
  std::string wrong(const Standing& standing) const;

 private:
  const Model& model_;
  const StepWords& words_;
  SolutionText text_;
};

// The path has no further step. The text is one raw sentence, with no line end.
std::string path_end_text(const Path& path, std::size_t steps);
std::string path_end_json(const Path& path, std::size_t steps);

std::string wrong_position_json(const Model& model, const StepWords& words,
                                const Standing& standing);

}  // namespace pzl
