// What the stages of one count or listing share.
#pragma once

#include "base/stopwatch.hpp"
#include "engine/solve/solve.hpp"

namespace pzl {

class Query {
 public:
  explicit Query(SolveOptions asked) : options(std::move(asked)) {}

  // Its `effort` is what is left.
  SolveOptions options;
  // Until a method has run, that of the first guess.
  std::string_view engine =
      engine_name(options.engine == EngineKind::Sat        ? Method::Sat
                  : options.engine > EngineKind::Backtrack ? Method::Bitset
                                                           : Method::Backtrack,
                  options.engine);
  double short_cut = HUGE_VAL;  // As in Outcome.

  void spend(Work work) {
    if (options.effort != UINT64_MAX) options.effort -= std::min(options.effort, work);
  }

  // Passes on the progress, if it is time to.
  void report(double share, const Integer& solutions) {
    if (options.on_progress) report({share, solutions});
  }
  void report(Progress progress) {
    constexpr double kSecondsBetweenReports = 0.1;
    if (!options.on_progress || watch_.seconds() < next_report_) return;
    next_report_ = watch_.seconds() + kSecondsBetweenReports;
    // A layered count knows of no solution until it ends.
    progress.solutions = most_reported_ = std::max(most_reported_, progress.solutions);
    progress.share = std::clamp(progress.share, 0.0, 1.0);
    options.on_progress(progress);
  }

  // Of a run that found `count` classes, and `total_if_whole` solutions if it finished.
  Outcome outcome(const Integer& count, const std::optional<Integer>& total_if_whole) const {
    using enum Outcome::Status;
    if (options.limit && count >= *options.limit) return {ReachedLimit, *options.limit, {}, engine};
    return {total_if_whole ? Complete : Stopped, count, total_if_whole.value_or(0), engine,
            short_cut};
  }

 private:
  Stopwatch watch_;
  double next_report_ = 0;
  Integer most_reported_;
};

// The plain reasons come before any search.
inline bool is_plainly_empty(Compiled& puzzle, Query& query) {
  if (!puzzle.plain_reason()) return false;
  puzzle.ledger().note_choice("skip the search: a plain reason leaves no solution");
  if (query.options.engine == EngineKind::Auto && puzzle.suits_matrix()) query.engine = "bitset";
  puzzle.ledger().note_answer(std::string(query.engine), "scalar", 0);
  return true;
}

}  // namespace pzl
