// A stretch of one search tree that can be worked on a little at a time, and shared out.
#pragma once

#include <optional>
#include <vector>

#include "engine/search/search.hpp"

namespace pzl {

// What is left to do, as the branches still to take on each level of a path. It belongs to no
// Search, so any thread can take it up.
class Walk {
 public:
  bool finished() const { return begun_ && levels_.empty(); }
  std::size_t depth() const { return levels_.size(); }

  // Brings a Search's cursor to where this walk stands.
  void resume(Search& search, const Part& part) const;

  // Goes on for about `budget`, or until the visitor declines. The result has no `rest`.
  Stretch advance(Search& search, Work budget, const SolutionVisitor* visitor);

  // Each gives away a tail of what is left, if there is one. The first gives as much as it can; the
  // second keeps only a subtree that is under way, so that both walks stay close in the order.
  std::optional<Walk> give_far_half();
  std::optional<Walk> give_all_but_near();

  // The share of the tree that is left, taking siblings to be of one size.
  double share_left() const;

 private:
  struct Level {
    std::uint32_t taken = 0;  // The branch that the path follows, unless this is the last level.
    std::uint32_t next = 0, end = 0;
    std::uint32_t branches = 0;
    std::uint64_t taken_in = 0;  // The call of `advance` that took it.
  };

  void follow(Search& search, const std::vector<Step>& rest);

  bool begun_ = false;
  std::vector<Level> levels_;
  std::uint64_t calls_ = 0;
};

}  // namespace pzl
