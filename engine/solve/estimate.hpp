// How many solutions a count would find and how long it would take, by sampling.
#pragma once

#include "engine/solve/solve.hpp"

namespace pzl {

// The truth lies between `low` and `high` about 19 times in 20.
struct Interval {
  long double value = 0, low = 0;
  std::optional<long double> high;  // Nothing if the sample cannot be trusted.
};

struct Estimate {
  // Set if the count was short enough to finish, or reached the limit.
  std::optional<Outcome> exact;
  Interval solutions;
  Interval seconds;  // Of a search, on the threads asked for.
  std::uint64_t samples = 0;
  std::string_view engine;
  // A layered count or a product of components is in the running, so the time has no lower bound.
  bool may_be_quicker = false;
};

struct EstimateOptions {
  std::uint64_t seed = 0;
  Work for_counting = 300'000'000;
  Work for_sampling = 1'500'000'000;
};

// All but the seconds depend on the seed alone, unless it is stopped early. Throws Stopped if that
// is before the second sample.
Estimate estimate_count(Compiled& puzzle, const SolveOptions& options,
                        const EstimateOptions& effort);

}  // namespace pzl
