#pragma once

#include <array>
#include <utility>
#include <vector>

#include "engine/backtrack/store/network.hpp"

namespace pzl::backtrack {

// The jobs that are due, each at most once. A tier runs in rounds, each in the opposite order to
// the one before: a chain such as a < b < c < ... then settles in a few rounds, where a queue would
// need one per link.
class Agenda {
 public:
  static constexpr JobId kIdle = UINT32_MAX;

  explicit Agenda(const std::vector<Job>& jobs) : states_(jobs.size()) {
    std::array<std::size_t, kTiers> sizes{};
    for (std::size_t job = 0; job < jobs.size(); ++job) {
      states_[job].tier = static_cast<std::uint8_t>(jobs[job].tier);
      ++sizes[states_[job].tier];
    }
    for (std::size_t tier = 0; tier < kTiers; ++tier) {
      tiers_[tier].running.resize(sizes[tier] + 1);
      tiers_[tier].waiting.resize(sizes[tier] + 1);
    }
  }

  // It has no branch, as whether a job is already due cannot be predicted.
  void add(JobId job, bool wanted = true) {
    State& state = states_[job];
    Rounds& rounds = tiers_[state.tier];
    rounds.waiting[rounds.waiting_count] = job;
    const auto fresh = static_cast<std::uint16_t>(wanted & (state.due ^ 1));
    rounds.waiting_count += fresh;
    state.due |= fresh;
  }

  // The job counts as due until it is released.
  JobId take() {
    for (Rounds& rounds : tiers_) {
      if (rounds.running_count == 0) {
        if (rounds.waiting_count == 0) continue;
        rounds.running.swap(rounds.waiting);
        std::swap(rounds.running_count, rounds.waiting_count);
      }
      return rounds.running[--rounds.running_count];
    }
    return kIdle;
  }

  void release(JobId job) { states_[job].due = 0; }

  void clear() {
    for (Rounds& rounds : tiers_) {
      while (rounds.running_count > 0) release(rounds.running[--rounds.running_count]);
      while (rounds.waiting_count > 0) release(rounds.waiting[--rounds.waiting_count]);
    }
  }

 private:
  // Not bytes: the compiler must assume that a write to a byte may change anything.
  struct State {
    std::uint16_t tier = 0, due = 0;
  };
  struct Rounds {
    std::vector<JobId> running, waiting;
    std::size_t running_count = 0, waiting_count = 0;
  };

  std::vector<State> states_;
  std::array<Rounds, kTiers> tiers_;
};

}  // namespace pzl::backtrack
