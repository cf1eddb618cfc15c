// Search::explore for the bit-set engine: branch at the top of the tree, and sweep below.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/cover/bitset/cursor.hpp"
#include "engine/cover/bitset/findings.hpp"
#include "engine/cover/bitset/sweep/sweep.hpp"
#include "engine/cover/bitset/tuner.hpp"

namespace pzl::bitset {

class Explorer {
 public:
  // The tree and the kernels must outlive it.
  Explorer(Cursor& tree, const Columns& columns, const Kernels& kernels, const Tuner& tuner);

  Stretch explore(Work budget, const SolutionVisitor* visitor);
  // The options taken down to the cursor, and these, in the puzzle's terms.
  const Assignment& assignment(std::span<const std::uint32_t> further = {});
  // That of the tree included.
  Work work() const { return tree_.work() + work_; }

 private:
  using Share = Findings::Share;

  // A node on the path that is being branched through.
  struct Level {
    Step step;
    Work arrival = 0;
    bool second_look = false;
    // If a sweep has found its solutions: those of the branches not yet entered.
    std::optional<Share> known;
  };

  bool visit_node(std::optional<Share> known);
  bool report(std::span<const std::uint32_t> further);
  std::optional<Share> share_of_branch(Level& level);
  void next_branch();
  void hold_trial(const Level& level);
  std::optional<std::size_t> sweep(Work limit);
  // A forced move is best made first, and a sweep knows nothing of checks.
  bool could_sweep(std::uint32_t branches) const { return branches > 1 && matrix_.checks.empty(); }
  // What trials compare. It leaves out what they cost, and what is spent for many sweeps at once.
  Work own_work() const { return work() - aside_; }
  void prepare_sweep();
  Tuner& tuner() { return visitor_ ? listing_tuner_ : counting_tuner_; }

  Cursor& tree_;
  const Matrix& matrix_;
  Sweep sweep_;
  Findings findings_;
  Tuner counting_tuner_, listing_tuner_;
  Assignment assignment_;
  Work work_ = 0, aside_ = 0;

  // Of the current call.
  const SolutionVisitor* visitor_ = nullptr;
  // With a small budget, only the cursor's own node may be swept. Nor are there second looks: only
  // the smallest subtrees would be finished, and sweeps would seem to lose.
  bool has_time_ = false;
  std::vector<Level> path_;
  std::uint64_t solutions_ = 0, nodes_ = 0;
  bool declined_ = false;
};

}  // namespace pzl::bitset
