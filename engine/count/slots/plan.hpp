// The order of the slots, and where in a state's key each rule keeps its own state while it is
// open.
#pragma once

#include "engine/count/slots/rules/rules.hpp"

namespace pzl::layered {

class Plan {
 public:
  static constexpr std::size_t kMostKeyWords = 16;

  // Rules that are never open together share bits. A rule that is not open has the state 0.
  struct Field {
    std::uint32_t word = 0, shift = 0;
    std::uint32_t first_depth = UINT32_MAX, last_depth = 0;
    std::vector<Word> steady_triples;  // Per position, or none.
  };
  // A rule that reads the slot at some depth.
  struct Touch {
    std::uint32_t rule = 0, position = 0;
  };

  // Gives up if too much is open at once.
  Plan(RuleSet set, const Options& options);

  // The free slots that some rule reads.
  std::size_t depths() const { return order_.size(); }
  SlotId slot(std::size_t depth) const { return order_[depth]; }
  bool fills(SlotId slot) const { return depth_of_[slot] != kUnread; }
  std::span<const Touch> touches(std::size_t depth) const {
    return {touches_.data() + first_touch_[depth], touches_.data() + first_touch_[depth + 1]};
  }

  std::size_t key_words() const { return key_words_; }
  std::size_t rule_count() const { return rules_.size(); }
  const TrackedRule& rule(std::size_t index) const { return rules_[index]; }
  const Field& field(std::size_t rule) const { return fields_[rule]; }
  // The positions in a rule's scope, by depth.
  std::vector<std::uint32_t> positions(std::size_t rule) const;

  // A second front, from the far end, may fill the slots from this depth on.
  std::size_t first_backward_depth() const { return first_backward_depth_; }

 private:
  static constexpr std::uint32_t kUnread = UINT32_MAX;

  void choose_order(RuleSet& set, const Options& options);
  void follow_order(const std::vector<SlotId>& order);
  bool packs_every_state() const;
  void list_touches();
  void lay_out_fields();
  void limit_backward_front(const Options& options);

  std::vector<TrackedRule> rules_;
  std::vector<Field> fields_;
  std::vector<SlotId> order_;
  std::vector<std::uint32_t> depth_of_;
  std::vector<Touch> touches_;
  std::vector<std::size_t> first_touch_;
  std::size_t key_words_ = 1, first_backward_depth_ = 0;
};

}  // namespace pzl::layered
