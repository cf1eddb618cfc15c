// The backtracker's cursor. Coming down to a node does all its reasoning and picks its slot; going
// back up only unwinds the trail.
#pragma once

#include <optional>
#include <vector>

#include "engine/backtrack/backtracker.hpp"
#include "engine/backtrack/branching/branching.hpp"

namespace pzl::backtrack {

class TreeSearch final : public Search {
 public:
  // The network and the order must outlive it. With `trials`, it probes before each branch.
  TreeSearch(const Network& network, const SlotOrder& order, const BacktrackOptions& options,
             std::size_t trials);

  void start(const Part& part) override;
  Fork fork() override { return path_.back().fork; }
  void descend(std::uint32_t branch) override;
  void ascend() override;
  const Assignment& solution() override;
  Work work() const override { return store_.work(); }
  Stretch explore(Work budget, const SolutionVisitor* visitor) override;
  std::optional<Choice> choice(std::uint32_t branch) override;
  void observe(Observer* observer) override { observer_ = observer; }

 private:
  struct Node {
    Fork fork;
    Var slot = 0;
    Store::Mark settled;
    // The branch last looked up, and its position, so that going through them all is linear.
    std::uint32_t branch = 0;
    std::int64_t position = 0;
  };

  bool return_to_root();
  bool apply(const Choice& choice);
  bool reason();
  // Ends the path with the node that the store has come to.
  void settle(bool alive);
  // Returns false at a dead end, and leaves no slot at a solution.
  bool choose_slot(std::optional<Var>& slot);
  std::int64_t position_of(std::uint32_t branch);

  const SlotCodes& slots_;
  const bool tests_last_;
  Store store_;
  Picker picker_;
  std::optional<Probing> probing_;
  Observer* observer_ = nullptr;
  std::vector<Node> path_;
  Part part_;                        // That the path starts from.
  std::optional<Store::Mark> root_;  // The state after reasoning with no choice made.
  bool root_alive_ = false;
  Assignment solution_;
};

}  // namespace pzl::backtrack
