// Where a decider branches, and which way it goes first. Unlike the Picker, it learns as it goes:
// it takes the variable with the fewest values for its weight, which grows when its rules fail.
#pragma once

#include <optional>
#include <vector>

#include "base/hash.hpp"
#include "engine/backtrack/branching/branching.hpp"

namespace pzl::backtrack {

// A variable keeps just these positions: one of them, or all on one side of a point.
struct Guess {
  Var var = 0;
  std::int64_t low = 0, high = 0;
};

class Guide {
 public:
  // One that `roams` serves a search that restarts. It uses chance, stays with a variable that has
  // just failed, and tries the values of the last solution first.
  Guide(Store& store, const SlotOrder& order, bool roams);

  // At the root: tries both ends of the variables that have no prices, to see which costs less.
  void appraise();
  // Nothing if all the slots are fixed.
  std::optional<Guess> guess();
  // What came of a guess, or of its opposite.
  void note(Var var, bool alive);
  // The store holds a solution.
  void note_solution();
  // The guesses are about to be dropped.
  void note_restart();
  // From now on, helpers wait for the other slots. Returns whether that is a change.
  bool put_helpers_last();

 private:
  struct Record {
    std::uint64_t weight = 1;
    std::uint32_t rank = 0;
    std::uint32_t stage = 0;  // It waits for those of earlier stages.
    std::int64_t kept = -1;   // Its position in the last solution.
    bool prefers_high = false;
  };

  void index_scopes();
  std::span<const std::int64_t> prices_of(Var var) const;
  // Otherwise its range is halved.
  bool is_tried_by_value(Var var) const;
  std::optional<Var> pick();
  std::int64_t best_position(Var var);

  Store& store_;
  const Model& model_;
  const bool roams_;
  Random random_{1};
  std::vector<Record> records_;  // Per variable.
  // The slots and the network's orderings. Those before `first_open_`, which is on the trail, are
  // fixed.
  std::vector<Var> candidates_;
  std::uint64_t first_open_ = 0;
  std::vector<std::uint32_t> scope_starts_;  // Per job, in `scopes_`.
  std::vector<Var> scopes_;                  // The candidates that each job watches.
  std::optional<Var> culprit_;
  // These take their kept positions first, until one fails. The rest is a small neighbourhood.
  std::vector<Var> to_keep_;
  bool by_chance_;  // Of values, in this run.
  bool has_solution_ = false, helpers_last_ = false;
};

}  // namespace pzl::backtrack
