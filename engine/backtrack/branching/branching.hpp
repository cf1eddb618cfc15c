// How the backtracker chooses the slot to branch on. Each part has one file in this folder.
#pragma once

#include <optional>
#include <vector>

#include "engine/backtrack/store/store.hpp"

namespace pzl::backtrack {

// All the slots, in the order that breaks ties between them. A slot's place in it is its rank.
struct SlotOrder {
  std::vector<Var> slots;
  std::vector<std::uint32_t> ranks;  // Per slot.
  std::size_t asked = 0;             // So many come first, whatever their domains.
  std::size_t late = 0;              // From this rank on, they wait for all those before.
};

// The slots that were asked for, then an order that closes rules early. The values that pieces put
// on cells come last.
SlotOrder order_slots(const Problem& problem, const std::vector<SlotId>& asked);

// Finds the open slot with the fewest values, in time logarithmic in the number of slots.
// With many slots, it keeps a tree of the best slot of each block. The tree is on the store's
// trail, and is brought up to date from the changes that the trail shows.
class Picker {
 public:
  // Without `by_size` it takes the first open slot. The store has not been changed yet.
  Picker(Store& store, const SlotOrder& order, bool by_size);

  // Nothing if all are filled.
  std::optional<Var> pick();
  // So that later calls of `pick` need not go through the changes so far.
  void catch_up();

 private:
  // A slot's priority and its rank. The least is best.
  using Key = std::uint64_t;

  Key key_of(std::size_t rank) const;
  Key best_slot(std::size_t first, std::size_t end) const;
  Key best_in_block(std::size_t level, std::size_t block) const;

  Store& store_;
  const SlotOrder& order_;
  const bool by_size_;
  std::vector<std::vector<Key>> levels_;  // The first has a key per block of slots.
  std::uint64_t seen_trail_ = 0;
  std::vector<std::size_t> stale_;
};

// Trial moves: each value of the most promising slots is tried and taken back. One that fails at
// once is removed, and the slot whose values all have the most consequences is the one to branch
// on.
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
