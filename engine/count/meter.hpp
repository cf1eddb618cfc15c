// Keeps a layered count within its limits of work, memory and threads.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "base/team.hpp"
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

  const CountLimits& limits() const { return limits_; }
  Work work() const { return work_; }
  Work work_left() const { return limits_.budget - std::min(work_, limits_.budget); }
  std::size_t memory() const { return limits_.bytes; }

  std::size_t held() const { return held_ - released_; }

  void heed_stop() const {
    if (limits_.stop->requested()) throw GiveUp();
  }
  // Not for several threads at once.
  void spend(Work amount) {
    heed_stop();
    if (amount > work_left()) throw GiveUp(true);
    work_ += amount;
  }

  // Only what can outgrow the model is accounted for.
  void hold(std::size_t bytes) {
    std::size_t held = held_;
    do {
      if (bytes > limits_.bytes - std::min(held, limits_.bytes)) throw GiveUp();
    } while (!held_.compare_exchange_weak(held, held + bytes));
  }
  void release(std::size_t bytes) { is_shared_ ? released_ += bytes : held_ -= bytes; }

  // The first blocks of middling size are cut from one piece, which spares their page faults.
  struct Nursery {
    std::unique_ptr<void, decltype(&std::free)> data{nullptr, &std::free};
    std::size_t asked = 0, used = 0;
  };
  Nursery& nursery() { return nursery_; }

  // Runs the tasks on so many threads. What they release counts as held until all have ended, so
  // whether they fit the memory does not depend on their order.
  void share_out(std::size_t tasks, unsigned threads, const Team::Task& task) {
    is_shared_ = tasks > 1;
    team_.for_each(tasks, threads, task);
    is_shared_ = false;
    held_ -= released_.exchange(0);
  }

 private:
  const CountLimits& limits_;
  Work work_ = 0;
  std::atomic<std::size_t> held_ = 0, released_ = 0;
  bool is_shared_ = false;
  Nursery nursery_;
  Team team_;
};

}  // namespace pzl::layered
