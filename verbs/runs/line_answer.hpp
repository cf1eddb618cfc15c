// The output for the lines of a file of puzzles.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/solve/batch.hpp"
#include "engine/solve/bulk.hpp"
#include "show/results.hpp"
#include "verbs/runs/line_batch.hpp"

namespace pzl {

// What some consecutive lines gave.
struct LineAnswers {
  std::string text, messages;  // For stdout and stderr.
  Status status = Status::Done;
  bool stopped = false;
};

// What all threads share. The arguments must outlive it.
struct LineRules {
  LineRules(const Command& command, const SolveOptions& search, LineTask task, const Run& run,
            const LineFeed& feed);

  // The values in board order, then any `var`s, links, regions, pieces and `show` lines, with no
  // line end.
  void append_solution(std::string& text, const Assignment& solution) const;

  const Messages& messages;
  const Run& run;
  const LineFeed& feed;
  bool counts;  // It shows no solutions.
  bool json;
  bool shows_one;
  std::optional<std::uint64_t> seed;  // If the one that it shows is picked at random.
  std::string columns;
  mutable Compiled compiled;
  SolveOptions options;
  SolutionJson solution_json;
  ShowLines shows;
  // As `links = [...]` and `regions = [...]`. If a var has that name, each pair is given instead.
  bool lists_links = false, lists_regions = false;
  std::vector<std::string> marks;  // Per board value.
  std::string short_marks;         // The same, if each is one byte.
};

// One thread's share.
class LineAnswerer {
 public:
  explicit LineAnswerer(const LineRules& rules);

  // `spill` empties the text when it grows large, and says whether to go on.
  // Returns the seconds for which the lines were searched side by side, if that paid.
  double answer(std::span<const PuzzleLine> lines, LineAnswers& answers,
                const std::function<bool()>& spill);

 private:
  std::optional<FileFault> read_givens(const PuzzleLine& line, Part& givens) const;
  Outcome run(std::size_t part, const SolutionVisitor* visit);
  void report(const FileFault& fault, std::uint64_t number, LineAnswers& answers) const;
  Outcome solve(std::size_t part, LineAnswers& answers, const std::function<bool()>& spill);
  void conclude(const Outcome& outcome, std::uint64_t number, LineAnswers& answers) const;

  const LineRules& rules_;
  std::optional<Bulk> bulk_;
  std::optional<Batch> batch_;  // Made when a line first needs it.
  std::vector<Part> givens_;    // Of the good lines. Any more are kept for their memory.
};

}  // namespace pzl
