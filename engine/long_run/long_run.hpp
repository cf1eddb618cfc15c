// Counts that are split over machines, or saved as they go.
#pragma once

#include "engine/long_run/split.hpp"
#include "engine/solve/schedule.hpp"

namespace pzl {

class LongRun {
 public:
  // The puzzle must outlive it. Everything here may throw Stopped before it has searched anything.
  LongRun(Compiled& puzzle, const SolveOptions& options);

  Hand deal(Shard shard) { return pzl::deal(plan_, puzzle_, shard); }

  // Each of these marks as done what it finishes. They end early on a stop, or at the limit.

  // With a visitor, it shows the classes that belong to this hand: each is in one hand only.
  void play(Hand& hand, const SolutionVisitor* visit);

  // Splits the portions until each takes a moment, and joins them again as they are done. `save`
  // gets them every few seconds and at the end, on the calling thread; it may throw to end the run.
  using Saver = std::function<void(const std::vector<Portion>&)>;
  void work_through(std::vector<Portion>& portions, const Saver& save);

  // What the portions come to, if they are all of the count.
  Outcome outcome(const std::vector<Portion>& portions);

 private:
  // A layered count can take the portions whose class size is known, but not the others.
  enum class Which { Known, Unknown, Both };

  // The task of those that are not done. It marks them as it goes, and then calls `on_watch`.
  // `sectors` is as in Hand, or empty.
  Task task_of(
      std::vector<Portion>& portions, std::span<const Sector* const> sectors, Which which,
      const std::function<void()>& on_watch = [] {});
  bool has_enough(const ClassTally& tally) const;

  Compiled& puzzle_;
  Query query_;
  SymmetryPlan plan_;
};

}  // namespace pzl
