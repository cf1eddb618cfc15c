// Learns, as the search goes, which subtrees are better swept than branched through.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "engine/search/search.hpp"

namespace pzl::bitset {

// Nodes with at most `reach` live options are swept. Now and then a subtree that was branched
// through is swept as well, as a trial, and the reach moves according to which was cheaper. So a
// puzzle that sweeps badly, as one full of forced moves does, pays only for the trials. Those get a
// share of the work that shrinks as the run grows. No answer depends on any of this.
//
// `total` is always the search's work so far.
class Tuner {
 public:
  // No sweep may cost more, which keeps `explore` near its budget and the states in the cache.
  static constexpr Work kSweepLimit = 4'000'000;

  struct Trial {
    std::size_t live = 0;
    Work branching = 0, sweeping = 0;
    bool sweep_won = false, second_look = false;
  };

  // Where branching is cheap, a sweep may win by luck alone. A `wary` tuner goes by the record of
  // all trials of about one size, not by the last.
  explicit Tuner(std::size_t reach = 0, bool wary = false) : reach_(reach), wary_(wary) {}

  bool in_reach(std::size_t live) const { return live <= reach_; }
  // Sweeps that give up never get much of a run, however short it is.
  static Work sweep_limit(Work total) { return std::min(kSweepLimit, kSweepLimit / 8 + total / 4); }
  bool wants_sweep(std::size_t live, Work total) const {
    return in_reach(live) && on_giving_up_ <= total / 4;
  }
  // Whether to branch at a node in reach all the same, for a trial.
  bool wants_second_look(std::size_t live, Work total) const;
  void sweep_gave_up(std::size_t live, Work spent);

  // The subtree of a node was just branched through for `branching`.
  bool wants_trial(std::size_t live, Work branching, Work total) const;
  void note_trial(const Trial& trial);

 private:
  // Returns whether sweeps of about that size have gained more than they have lost.
  bool add_to_record(std::size_t live, std::int64_t gain);

  std::size_t reach_;
  bool wary_;
  std::array<std::int64_t, 64> records_{};  // By half the powers of two.
  // Work thrown away: on sweeps that gave up, on second looks, and on other trials by their size.
  // With one account, the many small trials would leave nothing for the large ones.
  Work on_giving_up_ = 0, on_second_looks_ = 0;
  std::array<Work, 12> on_trials_{};
};

}  // namespace pzl::bitset
