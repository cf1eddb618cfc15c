// Solutions as `solve` shows them: drawn, as JSON, or gathered for a picture.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "show/results.hpp"
#include "verbs/runs/runs.hpp"

namespace pzl {

// The output of one run of `solve`.
class Showing {
 public:
  // Writes what comes before the solutions.
  Showing(Command& command, const Run& run);

  void show(const Assignment& solution);
  std::uint64_t shown() const { return shown_; }
  // Writes the count, and the picture if there is one.
  void finish(const Outcome& outcome);
  // The same with a last line of the caller's: for people, and as a line of JSON.
  void finish(const std::string& sentence, const std::string& json_line);

 private:
  void gather(const Assignment& solution);

  Command& command_;
  const Puzzle& puzzle_;
  std::optional<SolutionJson> json_;
  std::optional<SolutionText> text_;
  std::vector<Assignment> gathered_;
  std::string buffer_;
  std::uint64_t shown_ = 0;
};

}  // namespace pzl
