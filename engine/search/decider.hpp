// Looks for one solution, or shows that there is none. It keeps no place in a tree, so it is free
// to restart and to learn, and what it learns on one demand may serve the next.
#pragma once

#include "engine/search/search.hpp"

namespace pzl {

struct Demand {
  Part part;
  std::optional<Integer> most_cost;  // Only for a model with an objective.

  friend bool operator==(const Demand&, const Demand&) = default;
};

enum class Verdict { Solution, None, Paused };

// It serves one thread, and the same calls always get the same answers.
class Decider {
 public:
  virtual ~Decider() = default;

  // Works for about `budget`; the same demand again goes on from there. Throws Stopped on request,
  // and Refusal if the puzzle does not fit; it is then of no more use.
  virtual Verdict decide(const Demand& demand, Work budget) = 0;
  // After Verdict::Solution. The helpers are filled in.
  virtual const Assignment& solution() const = 0;
  // Rules out the last solution, however its helpers are filled in, for every later demand.
  virtual void exclude_solution() = 0;

  virtual Work work() const = 0;            // Since it was made, compiling included.
  virtual std::uint64_t nodes() const = 0;  // Or conflicts.
};

}  // namespace pzl
