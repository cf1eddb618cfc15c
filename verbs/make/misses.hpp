// The tries that have failed since the last puzzle: when to give up, and what to say then.
#pragma once

#include "verbs/make/series.hpp"

namespace pzl::making {

// Patience is counted, not timed, so that a seed gives the same puzzles however busy the machine.
class Misses {
 public:
  // With a time limit, only that ends the search for a grade.
  Misses(const Model& rules, const Options& options)
      : cells_(rules.cells.size()), options_(&options) {}

  void add(const Miss& miss, std::optional<Grade> grade);
  std::size_t count() const { return count_; }
  bool are_too_many() const;
  // Of the try that came nearest to a puzzle.
  Miss::Kind kind() const { return nearest_.kind; }
  Diagnostic complaint(Span picture) const;

 private:
  std::size_t price(Miss::Kind kind) const;

  std::size_t cells_;
  const Options* options_;
  std::size_t count_ = 0, solutions_ = 0, spent_ = 0;
  Miss nearest_{Miss::Kind::NoSolution};
  Grade lowest_ = UINT32_MAX, highest_ = 0;
};

Diagnostic unfollowed_picture(Span picture);

}  // namespace pzl::making
