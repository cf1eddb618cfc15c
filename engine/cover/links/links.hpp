// The sparse matrix of Knuth's dancing links, and the operations that shrink and restore it.
//
// Each item heads a circular list, through `up` and `down`, of its nodes in the options still live.
// The nodes of an option are neighbours in memory, between two spacers. A node that is unlinked
// keeps its own links, so it can dance back in. Every operation has an inverse, and they must be
// undone in reverse order.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "engine/cover/matrix.hpp"
#include "engine/search/search.hpp"

namespace pzl {

class Links {
 public:
  // Node i, for i below the number of items, is the head of item i.
  using Index = std::int32_t;

  // With so many primary items, looking through them all for each forced move would cost the square
  // of their number. The links of a wide matrix keep a list of the `urgent` ones.
  static bool is_wide(const Matrix& matrix) { return matrix.primary_count > 512; }

  explicit Links(const Matrix& matrix);

  // These two are of the open primary items. Ties go to the first. In a wide matrix, no item may be
  // urgent.
  Index open_count() const { return open_count_; }
  Index scarcest_item();
  Index fewest_primaries_in_an_option() const { return fewest_primaries_; }
  // An open item has room for another option.
  bool is_open(Index item) const { return items_[item].room > 0; }
  bool is_primary(Index item) const { return next_[item] != item; }
  // How many more options the item must have, and may have.
  std::int32_t need(Index item) const { return std::max(items_[item].need, 0); }
  std::int32_t room(Index item) const { return items_[item].room; }
  std::uint32_t colour(Index item) const { return colours_[items_[item].painter]; }
  std::int32_t live_options(Index item) const { return ways_[item] - 1 + need(item); }
  // The ways to go on with the item: which live option is its next, or none if it needs no more.
  // With n to go, the next cannot be one of the last n - 1. It is 0 or less at a dead end.
  std::int32_t ways(Index item) const { return ways_[item]; }
  // Items whose ways have dropped to 1 or less, oldest first. The caller cuts it back on undoing.
  std::vector<Index>& urgent() { return urgent_; }

  Index down(Index node) const { return nodes_[node].down; }
  Index item_of(Index node) const { return nodes_[node].item; }
  std::uint32_t colour_of(Index node) const { return colours_[node]; }
  // Whether this node, of an option taken, is the one that gave its item a colour.
  bool has_painted(Index node) const { return items_[item_of(node)].painter == node; }
  std::uint32_t option_of(Index node) const;
  Index first_node(std::uint32_t option) const;
  // Whether an option that is not withdrawn agrees with those taken.
  bool fits(std::uint32_t option) const;

  // Closes an item and hides its options from all other items. Its own list stays whole.
  void cover(Index item);
  void uncover(Index item);
  // Takes a node's option out of every list.
  void withdraw(Index node);
  void restore(Index node);
  // Uses the other items of a node's option, which is hidden or withdrawn.
  void commit_others(Index node);
  void uncommit_others(Index node);
  // Uses the node's own item.
  void commit(Index node);
  void uncommit(Index node);
  // Makes a secondary item primary.
  void promote(Index item);
  void demote(Index item);

  // Undoing is charged in advance.
  Work work() const { return work_; }

 private:
  // In a spacer, `item` is the complement of the next option's number, `up` is the first node of
  // the option before and `down` the last node of the option after.
  struct Node {
    Index up, down, item;
  };
  // Covering an item takes this from its room, which keeps what the room was.
  static constexpr std::int32_t kCovered = 1 << 30;
  struct State {
    std::int32_t need = 0, room = 1;
    Index painter = 0;  // Node 0 is a head, and so has no colour.
  };

  // The open primary items form a circular list, with this as its head.
  Index end() const { return item_count_; }
  void append_option(std::uint32_t option);
  void link_at_end(Index item);
  template <class Visit>
  void for_each_other(Index node, Visit visit);
  template <bool kWatch>
  void unlink(Node node);
  void relink(Index at, Node node);
  template <bool kWatch>
  void hide(Index node);
  void hide(Index node);
  void unhide(Index node);
  void purify(Index node);
  void unpurify(Index node);

  const Matrix& matrix_;
  const Index item_count_;
  const bool watch_;
  std::vector<Node> nodes_;
  std::vector<std::uint32_t> colours_;  // Per node.
  std::vector<State> items_;
  std::vector<std::int32_t> ways_;
  std::vector<Index> previous_, next_;  // A secondary item is linked to itself.
  std::vector<Index> urgent_;
  Index open_count_ = 0, fewest_primaries_ = INT32_MAX;
  Work work_ = 0, work_per_option_ = 0;
};

}  // namespace pzl
