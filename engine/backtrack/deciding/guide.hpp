// Where a decider branches, and which way it goes first. Unlike the Picker, it learns as it goes.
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
  // With `random`, ties are broken by chance.
  Guide(Store& store, const SlotOrder& order, bool random);

  // At the root: tries out the values of one more variable, to see what each does to the cost.
  // Returns false if there is no more to try.
  bool appraise_next();
  // Nothing if all the slots are fixed.
  std::optional<Guess> guess();
  // What came of a guess, or of its opposite, that was made when the trail had this length.
  void note(Var var, bool alive, std::size_t since);
  // The store holds a solution. Its values come first from now on.
  void keep_to_solution();
  // From now on, no helper is guessed while another slot is open.
  // Returns whether that is a change.
  bool put_helpers_last() {
    return store_.network().slots.model().has_helpers() && !std::exchange(helpers_last_, true);
  }

 private:
  struct Record {
    double tries = 1, failures = 0.5, weight = 1;
    std::uint64_t last_failure = 0;
    std::int64_t kept = -1;  // Its position in the solution that is kept to.
    // The least cost with each position, or with the two ends of a long range. Empty if all alike.
    std::vector<double> prices;
  };

  double price(Term x, std::int64_t position);
  int stage_of(Var var) const;
  std::optional<Var> pick();
  std::int64_t best_position(Var var);

  Store& store_;
  const SlotOrder& order_;
  std::optional<Random> random_;
  std::vector<Record> records_;  // Per variable.
  // Those from `first_open_` on may be open. Only that index is on the trail.
  std::vector<Var> candidates_;
  std::uint64_t first_open_ = 0;
  std::vector<std::uint32_t> ranks_;
  std::optional<Var> culprit_;  // The last guess on it failed.
  std::uint64_t failures_ = 0;
  std::size_t appraised_ = 0;
  Work appraising_ = 0;
  bool helpers_last_ = false;
};

}  // namespace pzl::backtrack
