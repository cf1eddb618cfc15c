// Counting without visiting: partial solutions with the same future are merged into one state, a
// layer at a time. This is frontier-based search.
#pragma once

#include "engine/search/search.hpp"

namespace pzl {

// These may change between steps.
struct CountLimits {
  std::size_t bytes = 0;
  Work budget = UINT64_MAX;  // For all the steps together.
  const Stop* stop = &Stop::never();
  unsigned threads = 1;  // Nothing in a CountProgress depends on it.
  // A large layer is split into slices of about this many states, which threads can share. Before
  // so much work, only a very large one is.
  std::size_t slice_states = 4096;
  Work slices_after = 0;
};

// After OverBudget or GaveUp a Counter is of no more use. Only the first is worth a fresh start.
enum class CountState { Going, Finished, OverBudget, GaveUp };

struct CountProgress {
  CountState state = CountState::Going;
  Integer solutions;  // Once Finished.
  Work work = 0;      // Of all the steps so far.
  std::size_t bytes = 0;
  std::size_t states = 0;  // In the new layer.
  std::size_t slices = 1;
  double share = 0;  // Of the layers.
  // The work to expect, if the layers grow no more.
  double next_step = 0, remaining = 0;

  // The last step took `spent` for its `parents`. Few of them are mostly a fixed cost.
  void expect(Work spent, std::size_t parents, std::size_t next_parents, std::size_t steps_left) {
    constexpr std::size_t kFew = 64;
    next_step = static_cast<double>(spent) * static_cast<double>(next_parents + kFew) /
                static_cast<double>(parents + kFew);
    remaining = next_step * static_cast<double>(steps_left);
  }
};

class Counter {
 public:
  virtual ~Counter() = default;

  // The first step makes a plan, and each later one a layer.
  virtual CountProgress step() = 0;
  // How well the new layer has merged; huge where that does not matter.
  virtual double ways_per_state() = 0;
};

}  // namespace pzl
