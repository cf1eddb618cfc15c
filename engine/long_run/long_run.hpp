// Counts that are split over machines, or saved as they go.
#pragma once

#include "engine/long_run/split.hpp"
#include "engine/solve/schedule.hpp"

namespace pzl {

class LongRun {
 public:
  // The puzzle must outlive it. Everything here may throw Stopped before it has searched anything.
  // With no shard it takes the short cuts of a plain count, where the rules respect the motions.
  LongRun(Compiled& puzzle, const SolveOptions& options, std::optional<Shard> shard);

  Hand deal();

  // Each of these marks as done what it finishes. They end early on a stop, or at the limit.

  // With a visitor, it shows the classes that belong to this hand: each is in one hand only.
  void play(Hand& hand, const SolutionVisitor* visit);

  // Splits the portions until each takes a moment, and joins them again as they are done. `save`
  // gets them every few seconds and at the end, on the calling thread; it may throw to end the run.
  using Saver = std::function<void(const std::vector<Portion>&)>;
  void work_through(std::vector<Portion>& portions, const Saver& save);

  // For finished portions whose classes were not looked at: how many solutions the motions keep in
  // all, the identity aside. Otherwise nothing, as also after a stop.
  std::optional<Integer> count_symmetric(const std::vector<Portion>& portions);

  // What the portions come to, if they are all of the count.
  Outcome outcome(const std::vector<Portion>& portions,
                  const std::optional<Integer>& symmetric = {});

 private:
  // A layered count can take the portions whose class size is known, but not the others.
  enum class Which { Known, Unknown, Both };

  // The task of those that are not done. It marks them as it goes, and then calls `on_watch`.
  // `sectors` is as in Hand, or empty.
  Task task_of(
      std::vector<Portion>& portions, std::span<const Sector* const> sectors, Which which,
      const std::function<void()>& on_watch = [] {});
  Integer fewest_classes(const ClassTally& tally) const;
  bool has_enough(const ClassTally& tally) const;
  // All of the count, as one portion.
  Portion whole() const;
  std::optional<Portion> pin_other_components();

  Compiled& puzzle_;
  Query query_;
  SymmetryPlan plan_;
  const Shard shard_;
  const bool counts_total_;  // Then Burnside's lemma gives the classes.
};

}  // namespace pzl
