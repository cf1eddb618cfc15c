// Tells an Observer what dancing links has done.
#pragma once

#include "engine/cover/links/link_cursor.hpp"

namespace pzl {

// It reads each step off the links afterwards, so the search itself has no hooks to pay for: a
// covered or coloured item's list still holds the options that it removed.
class Narrator {
 public:
  Narrator(const Matrix& matrix, const DecisionIndex& decisions, const LinkCursor& cursor,
           Observer& observer)
      : matrix_(matrix), decisions_(decisions), cursor_(cursor), observer_(observer) {}

  void forked(Fork fork) const {
    const Links::Index item = cursor_.item();
    if (item == LinkCursor::kNone) {
      if (const std::optional<Reason> broken = cursor_.checks().broken()) observer_.failed(*broken);
      return;
    }
    observer_.branched_on_item(item);
    if (fork.branches == 0) observer_.failed(matrix_.items[item].reason);
  }

  void descended() const {
    const Links& links = cursor_.links();
    const Links::Index taken = cursor_.last_taken();
    if (taken != LinkCursor::kNone) {
      const std::uint32_t option = links.option_of(taken);
      observer_.chose_option(option);
      for (const Choice& decision : matrix_.decisions_of(option)) observer_.chose(decision);
    }
    for (const Links::Index passed : cursor_.last_passed()) removed(passed);
    used_item(cursor_.last_item(), taken);
    if (taken == LinkCursor::kNone) return;
    for (Links::Index node = links.first_node(links.option_of(taken)); links.item_of(node) >= 0;
         ++node) {
      if (node != taken) used_item(links.item_of(node), node);
    }
  }

 private:
  // `node` is the item's node in the option taken, if any.
  void used_item(Links::Index item, Links::Index node) const {
    const Links& links = cursor_.links();
    const bool is_covered = !links.is_open(item);
    if (is_covered) {
      observer_.covered_item(item);
    } else if (!links.has_painted(node)) {
      return;
    }
    for (Links::Index other = links.down(item); other != item; other = links.down(other)) {
      if (other != node && (is_covered || links.colour_of(other) != links.colour(item)))
        removed(other);
    }
  }

  void removed(Links::Index node) const {
    const Links::Index item = cursor_.links().item_of(node);
    const std::uint32_t option = cursor_.links().option_of(node);
    observer_.removed_option(option, item);
    if (std::optional<Choice> choice = decisions_.sole_choice(option)) {
      choice->denied = true;
      observer_.deduced(*choice, matrix_.items[item].reason);
    }
  }

  const Matrix& matrix_;
  const DecisionIndex& decisions_;
  const LinkCursor& cursor_;
  Observer& observer_;
};

}  // namespace pzl
