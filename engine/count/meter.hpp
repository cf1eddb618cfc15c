// Keeps a layered count within its limits of work and memory.
#pragma once

#include <algorithm>

#include "engine/search/counter.hpp"

namespace pzl::layered {

// Thrown to end a layered count with no result.
struct GiveUp : std::exception {
  explicit GiveUp(bool for_budget = false) : wants_budget(for_budget) {}
  bool wants_budget;
};

class Meter {
 public:
  explicit Meter(const CountLimits& limits) : limits_(limits) {}

  Work work() const { return work_; }
  std::size_t memory() const { return limits_.bytes; }

  std::size_t held() const { return held_; }

  void spend(Work amount) {
    if (limits_.stop->requested()) throw GiveUp();
    if (amount > limits_.budget - std::min(work_, limits_.budget)) throw GiveUp(true);
    work_ += amount;
  }

  // Only what can outgrow the model is accounted for.
  void hold(std::size_t bytes) {
    if (bytes > limits_.bytes - std::min(held_, limits_.bytes)) throw GiveUp();
    held_ += bytes;
  }
  void release(std::size_t bytes) { held_ -= bytes; }

 private:
  const CountLimits& limits_;
  Work work_ = 0;
  std::size_t held_ = 0;
};

}  // namespace pzl::layered
