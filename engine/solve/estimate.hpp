// How many solutions a count would find and how long it would take, by sampling.
#pragma once

#include "engine/solve/solve.hpp"

namespace pzl {

// The truth lies between `low` and `high` about 19 times in 20.
struct Interval {
  long double value = 0, low = 0, high = 0;
};

struct Estimate {
  // Set if the count was short enough to finish, or reached the limit.
  std::optional<Outcome> exact;
  Interval solutions;
  Interval seconds;  // With no layered count, on the threads asked for.
  std::uint64_t samples = 0;
  std::string_view engine;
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
