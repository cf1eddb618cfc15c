// A file of answers: pictures, `name = value` lines, or whatever `solve` printed.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/explain/check/answer.hpp"
#include "verbs/command/puzzle_file.hpp"

namespace pzl {

class AnswerFile {
 public:
  // If it is not text, says so on stderr and throws Reported.
  explicit AnswerFile(const Input& input);

  // Its lines that are not blank.
  const std::vector<Span>& lines() const { return lines_; }

  // Those lines, cut up as `solve` prints them for a file of puzzles: each puzzle has one line, or
  // else the lines up to its count.
  std::vector<std::span<const Span>> runs() const;

  // Visits each answer in these lines. If one cannot be read, or there is none, says so on stderr
  // and throws Reported.
  void read(std::span<const Span> lines, const Puzzle& puzzle,
            const std::function<void(const Answer&)>& visit) const;

 private:
  [[noreturn]] void report(const Diagnostic& diagnostic) const;

  std::vector<SourceFile> files_;  // Just the one, without colour codes.
  std::vector<Span> lines_;
};

}  // namespace pzl
