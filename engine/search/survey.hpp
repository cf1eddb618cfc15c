// Estimates the solutions and the work of a search by stochastic enumeration. Each pass goes
// through a random subtree that keeps about so many nodes of each level, and lets each node stand
// for those that were left out. Unlike a single path, it keeps all of a level that is narrow, so it
// does not lose the rare branches that go deep.
#pragma once

#include <span>

#include "base/hash.hpp"
#include "engine/search/job.hpp"
#include "engine/search/search.hpp"

namespace pzl {

class Survey {
 public:
  struct Options {
    // A subtree that takes no more than this is gone through by the engine's own loop.
    Work small_subtree = 0;
    // What a solution counts for, if not 1.
    std::function<double(const Assignment&)> worth;
    bool visits = false;  // Whether the search that is being estimated looks at each solution.
    std::uint64_t seed = 0;
    const Stop* stop = &Stop::never();
  };
  // Unbiased estimates for all the jobs. The solutions have their jobs' weights.
  struct Pass {
    long double solutions = 0, work = 0;
    Work spent = 0;        // On the pass itself.
    bool is_whole = true;  // Nothing was left out.
  };

  // The search and the jobs must outlive it.
  Survey(Search& search, std::span<const Job> jobs, Options options);

  // Its work is about in proportion to `width`. Throws Stopped.
  Pass pass(double width);

 private:
  // What all passes have seen of one depth.
  struct Level {
    long double nodes = 0;  // Weighted.
    double visits = 0, work = 0;
    std::uint64_t tries = 0, wholes = 0;  // At going through a subtree.
  };
  // A node on the path. Every `stride`th of its branches is taken, from a random start.
  struct Frame {
    std::uint32_t branches = 0;
    double next = 0, stride = 1;
    long double weight = 1;  // Of each branch that is taken.
  };

  void open(std::uint32_t branches, long double weight, double width);
  std::uint32_t enter(Level& level, std::uint32_t branch, long double weight);
  bool takes_whole(Level& level, long double weight);
  double mean_worth();

  Search& search_;
  const std::span<const Job> jobs_;
  const Options options_;
  Random random_;
  std::vector<Level> levels_;  // The first is that of the jobs.
  double passes_ = 0;
  std::vector<Frame> path_;
  long double job_weight_ = 1;
  Pass pass_;
};

}  // namespace pzl
