// Trial moves: each value of the most promising slots is tried and taken back. One that fails at
// once is removed, and the slot whose values all have the most consequences is the one to branch
// on.
#pragma once

#include <optional>
#include <vector>

#include "engine/backtrack/branching/slot_order.hpp"
#include "engine/backtrack/store/store.hpp"

namespace pzl::backtrack {

class Probing {
 public:
  // One round tries about `most_trials` values.
  Probing(Store& store, const SlotOrder& order, std::size_t most_trials)
      : store_(store), order_(order), most_trials_(most_trials) {}

  // Goes on until a round removes nothing. Returns false at a dead end.
  bool run();
  // Nothing if no slot was worth trying.
  std::optional<Var> best() const { return best_; }

 private:
  // The less, the smaller the subtrees are likely to be.
  using Score = std::uint64_t;

  void choose_candidates();
  // Nothing at a dead end.
  std::optional<Score> try_values(Var slot, bool& removed);

  Store& store_;
  const SlotOrder& order_;
  const std::size_t most_trials_;
  std::vector<std::pair<std::uint64_t, std::size_t>> candidates_;  // Size and rank.
  std::optional<Var> best_;
};

}  // namespace pzl::backtrack
