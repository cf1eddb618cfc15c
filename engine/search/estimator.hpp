// Knuth's estimate of a search tree: follow one random path, and let each node on it stand for all
// its siblings.
#pragma once

#include <algorithm>

#include "base/hash.hpp"
#include "engine/search/search.hpp"

namespace pzl {

struct DiveOptions {
  // Each step looks at this many children, and goes on to one that is alive. Blind paths mostly end
  // early, and miss the few deep subtrees that hold nearly all the work.
  std::uint32_t looks = 1;
  // A subtree that takes no more than this is counted whole, which steadies the estimate.
  Work small_subtree = 0;
  Work budget = UINT64_MAX;
  bool visits = false;  // Whether the search that is being estimated looks at each solution.
  const Stop* stop = &Stop::never();
};

// A Search may tune itself on its first stretch of real work. Until then, dives make it look slow.
void warm_up(Search& search);

// The mean of many dives.
class Sample {
 public:
  // Dives from the cursor until `budget` is spent, and at least once. Returns the work that took.
  Work extend(Search& search, Work budget, const DiveOptions& options);

  // Those that were finished. With none, the means are only lower bounds.
  std::uint64_t dives() const { return dives_; }
  long double nodes() const { return dives_ ? nodes_ / dives_ : 0; }
  long double work() const { return std::max(dives_ ? work_ / dives_ : 0, unfinished_work_); }

 private:
  Random random_{0};
  std::uint64_t dives_ = 0;
  long double nodes_ = 0, work_ = 0, unfinished_work_ = 0;
};

}  // namespace pzl
