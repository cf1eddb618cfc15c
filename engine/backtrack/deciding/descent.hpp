// The backtracker as a Decider. It guesses, reasons, and at a dead end takes the opposite of its
// last guess. All that it has left behind holds no solution of the demand that is not excluded, so
// it can go on from where it stands for as long as demands only grow stricter.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "engine/backtrack/deciding/guide.hpp"
#include "engine/search/decider.hpp"

namespace pzl::backtrack {

class Descent final : public Decider {
 public:
  // `order` lives as long as `network`. With `restarts`, it drops its guesses now and then.
  Descent(std::shared_ptr<const Network> network, const SlotOrder& order, const Stop& stop,
          bool restarts);

  Verdict decide(const Demand& demand, Work budget) override;
  const Assignment& solution() const override { return solution_; }
  void exclude_solution() override;
  Work work() const override { return store_.work(); }
  std::uint64_t nodes() const override { return nodes_; }

 private:
  struct Level {
    Guess guess;
    Store::Mark before;
  };

  void take_up(const Demand& demand);
  bool apply(const Choice& choice);
  // Narrows the cost, and reasons. Returns false at a dead end.
  bool reason();
  void go_down(const Guess& guess);
  void go_back();
  // How many guesses may fail before a restart.
  std::uint64_t patience() const;
  void restart();
  // Whether the slots that are no helpers are fixed as in an excluded solution.
  bool is_excluded();
  void read_solution();

  const std::shared_ptr<const Network> network_;
  const Stop& stop_;
  const bool restarts_;
  Store store_;
  Guide guide_;
  std::optional<Store::Mark> root_;  // After reasoning with no demand; nothing if that failed.
  std::optional<Demand> demand_;
  std::vector<Level> path_;
  bool alive_ = false;  // Of the node that it stands at.
  std::uint64_t nodes_ = 0;
  std::uint64_t runs_ = 1;
  std::uint64_t failures_ = 0;  // Since the last restart or solution.
  Assignment solution_;
  std::vector<Var> visible_;       // The slots that are no helpers.
  std::set<Assignment> excluded_;  // The values of those.
  std::uint64_t repeats_ = 0;      // How often it has come to an excluded solution.
};

}  // namespace pzl::backtrack
