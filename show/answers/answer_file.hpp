// A file of answers: pictures, `name = value` lines, or whatever `solve` printed.
#pragma once

#include <functional>
#include <vector>

#include "dsl/formats/formats.hpp"
#include "engine/explain/check/answer.hpp"

namespace pzl {

// What an answer with no `?` passes over: the empty places of a drawing, the cells that a list of
// placements leaves, the options that it does not name. They say "nothing here", or are open.
enum class Blanks : std::uint8_t { Meant, Open };

class AnswerFile {
 public:
  // Throws FileFault if it is not text.
  explicit AnswerFile(const Input& input);

  // Its lines that are not blank.
  const std::vector<Span>& lines() const { return lines_; }

  // Those lines, cut up as `solve` prints them for a file of puzzles: each puzzle has one line, or
  // else the lines up to its count.
  std::vector<std::span<const Span>> runs() const;

  // Visits each answer in these lines. Throws FileFault if one cannot be read, or there is none.
  void read(std::span<const Span> lines, const Puzzle& puzzle,
            const std::function<void(const Answer&)>& visit, Blanks blanks = Blanks::Meant) const;

 private:
  SourceFile file_;  // Without colour codes.
  std::vector<Span> lines_;
};

}  // namespace pzl
