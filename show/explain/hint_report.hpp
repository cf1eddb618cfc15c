// What `pzl hint` prints. Text is safe for a terminal, and reads back as the position that it
// draws.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "show/draw/draw.hpp"
#include "show/explain/step_words.hpp"
#include "show/pages/pages.hpp"

namespace pzl {

// The reader of answers passes over a line that begins with one of these or with "Step 7: ", and
// over the list beneath it.
inline constexpr std::array<std::string_view, 7> kHintOpenings{
    "Hint: ",     "This fills nothing in",     "Wrong position: ", "It breaks ",
    "Solved in ", "Nothing is left to deduce", "Stopped after "};
inline constexpr std::string_view kHintBullet = "- ";

// The puzzle and the words must outlive it. Each line ends in "\n".
class HintReport {
 public:
  HintReport(const Puzzle& puzzle, const StepWords& words, TextStyle style)
      : puzzle_(puzzle), model_(puzzle.model), words_(words), style_(style) {}

  // The position before the step, with the step and its rules marked, and then both in words.
  std::string hint(const Assignment& before, const PathStep& step) const;
  // One of many, numbered from 1.
  std::string listed(const PathStep& step, std::size_t number) const;
  ToldPath::Move move(const Assignment& before, const PathStep& step,
                      const Assignment& after) const;

  // With a blank line after it, unless there is nothing to draw.
  std::string drawing(const Assignment& position, Overlay overlay = {}) const;
  std::string wrong(const Footing& footing) const;

 private:
  std::string cause(Reason reason) const;
  std::string option_lines(const Assignment& position) const;

  const Puzzle& puzzle_;
  const Model& model_;
  const StepWords& words_;
  TextStyle style_;
};

// The path has no further step. The text is one sentence, with no line end.
std::string path_end_text(const Path& path, std::size_t steps);
std::string path_end_json(const Path& path, std::size_t steps);

std::string wrong_position_json(const Model& model, const StepWords& words, const Footing& footing);

}  // namespace pzl
