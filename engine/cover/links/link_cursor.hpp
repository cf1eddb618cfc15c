// The tree of Knuth's algorithms X, C and M, as a cursor with an explicit stack.
//
// At each node it picks the open item with the fewest ways to go on. If the item has room for one
// option only, it is covered and each of its options is a branch (algorithms X and C). Otherwise
// branch k takes the item's option k and withdraws those before it, so that each set of options is
// found in one order only (algorithm M). An item that needs no more options has a last branch,
// which takes none.
#pragma once

#include <vector>

#include "engine/cover/checks.hpp"
#include "engine/cover/decisions.hpp"
#include "engine/cover/links/links.hpp"

namespace pzl {

class LinkCursor {
 public:
  using Index = Links::Index;
  static constexpr Index kNone = -1;

  LinkCursor(const Problem& problem, const Matrix& matrix);

  // As in Search.
  void start(const Restriction& restriction);
  Fork fork() {
    if (!levels_.back().is_forked) choose_item();
    return levels_.back().fork;
  }
  void descend(std::uint32_t branch);
  void ascend();
  Work work() const { return links_.work() + checks_.work() + work_; }

  // After `fork`: the item to branch on, or to blame for a dead end. kNone at a solution, or if the
  // part or a check is to blame.
  Index item() const { return levels_.back().item; }
  // The node, in the item's list, of the option that a branch takes; kNone if it takes none.
  Index node_of_branch(std::uint32_t branch) const;
  // Whether the branch says no more than that its option is taken.
  bool only_takes(std::uint32_t branch) const { return branch == 0 || !levels_.back().takes_many; }
  // Below the root: the last `descend`'s item, the node that it took or kNone, and the nodes of the
  // options that it passed over.
  Index last_item() const { return parent().item; }
  Index last_taken() const { return parent().taken; }
  std::span<const Index> last_passed() const;

  template <class Visit>
  void for_each_taken(Visit visit) const {
    for (const Index node : forced_) visit(links_.option_of(node));
    for (const Level& level : levels_) {
      if (level.taken != kNone) visit(links_.option_of(level.taken));
    }
  }
  // The links as they were on arriving at this node, before any branch was tried.
  Links& settled_links();
  const Links& links() const { return links_; }
  const Checks& checks() const { return checks_; }

 private:
  struct Level {
    Fork fork;
    bool is_forked = false;
    bool takes_many = false;
    bool is_covered = false;  // The item stays covered from one branch to the next.
    Index item = kNone;
    Index taken = kNone;
    // The branch last taken, and its node. The next one is a single step down the list.
    std::uint32_t branch = 0;
    Index node = kNone;
    std::uint32_t first_withdrawn = 0;
    // Places in Links::urgent: the first item that may still be urgent, and the list's length on
    // arriving and before the branch's option was committed.
    std::uint32_t next_urgent = 0, urgent_on_arrival = 0, urgent_before_commit = 0;
  };

  const Level& parent() const { return levels_[levels_.size() - 2]; }
  void push_level(std::uint32_t next_urgent, bool is_dead);
  void choose_item();
  Index next_urgent_item(Level& level);
  Index open_single(Level& level, std::uint32_t branch);
  Index open_many(Level& level, std::uint32_t branch);
  void restore_withdrawn(std::size_t keep);
  void settle(Level& level);
  void leave_part();
  bool force(std::uint32_t option);
  std::uint32_t urgent_size() { return static_cast<std::uint32_t>(links_.urgent().size()); }

  const bool is_wide_;
  Links links_;
  Checks checks_;
  std::vector<Level> levels_;
  // The nodes withdrawn by the part and by each level, and the length of Links::urgent before each.
  std::vector<Index> withdrawn_;
  std::vector<std::uint32_t> urgent_before_withdrawal_;
  std::vector<Index> forced_, promoted_;
  std::uint32_t urgent_at_first_;
  Work work_ = 0;
};

}  // namespace pzl
