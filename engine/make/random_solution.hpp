// Solutions picked at random, though not uniformly.
#pragma once

#include <memory>
#include <optional>

#include "engine/solve/solve.hpp"

namespace pzl {

// One per thread. The puzzle must outlive it.
class RandomSolutions {
 public:
  // It heeds `options.forced`. With an objective, only the best are solutions.
  RandomSolutions(Compiled& puzzle, const SolveOptions& options);
  ~RandomSolutions();

  // Nothing if there is no solution. Earlier calls make no difference. Throws Stopped on request.
  std::optional<Assignment> pick(std::uint64_t seed);

 private:
  class Picker;
  std::unique_ptr<Picker> picker_;
};

// One pick, as list_solutions would give it with a limit of 1.
Outcome list_one_at_random(Compiled& puzzle, const SolveOptions& options, std::uint64_t seed,
                           const SolutionVisitor& visit);

}  // namespace pzl
