// What the stages of one count or listing share.
#pragma once

#include <string_view>

#include "base/stopwatch.hpp"
#include "engine/search/exploration.hpp"
#include "engine/solve/solve.hpp"

namespace pzl {

class Session {
 public:
  // With an allowance, the session ends as if stopped once that much work is done.
  explicit Session(const SolveOptions& asked, Work allowance = UINT64_MAX)
      : options(asked), allowance_(allowance) {}

  const SolveOptions& options;
  Stats stats;

  std::size_t cache_bytes() const { return options.memo ? options.memory : 0; }
  bool is_over() const { return allowance_ == 0 || options.stop->requested(); }
  Work allowed(long double wanted) const;
  void spend(Work work, std::uint64_t nodes);

  // Runs within the allowance; the result is Ended if that is spent.
  Exploration::Status explore(Exploration& exploration, long double budget, unsigned threads);

  // Adds to Stats::method, once.
  void note(std::string_view method);
  // Passes on the progress, if it is time to.
  void report(double share, const Integer& solutions);

  // Caps the count at the limit, and fills in the stats.
  Outcome outcome(const Integer& count, const std::optional<Integer>& total_if_whole);

 private:
  Work allowance_;
  Stopwatch watch_;
  double next_report_ = 0;
  Integer most_reported_;
};

// The outcome of a run that found `count` classes, and `total_if_whole` solutions if it finished.
Outcome outcome_of(const Integer& count, const std::optional<Integer>& total_if_whole,
                   const std::optional<Integer>& limit);

}  // namespace pzl
