// The trackers of the rules that are open at some depth, and their moves past its slot.
#pragma once

#include <deque>

#include "engine/count/slots/move.hpp"

namespace pzl::layered {

// It is taken through the depths in order, from one end.
class OpenRules {
 public:
  OpenRules(const Plan& plan, const Options& options, bool backward)
      : plan_(plan), options_(options), backward_(backward) {}

  std::span<Move* const> moves() const { return moves_; }

  bool closes(std::size_t rule, std::size_t depth) const {
    const Plan::Field& field = plan_.field(rule);
    return depth == (backward_ ? field.first_depth : field.last_depth);
  }

  void begin_slot(std::size_t depth) {
    depth_ = depth;
    const std::span<const Plan::Touch> touches = plan_.touches(depth);
    options_.meter().spend(100 + 100 * touches.size());
    trackers_.resize(plan_.rule_count());
    moves_.clear();
    for (const Plan::Touch& touch : touches) {
      std::unique_ptr<Tracker>& tracker = trackers_[touch.rule];
      if (!tracker) {
        std::vector<std::uint32_t> order = plan_.positions(touch.rule);
        if (backward_) std::reverse(order.begin(), order.end());
        tracker = plan_.rule(touch.rule).make(order);
      }
      if (spare_moves_.size() == moves_.size()) spare_moves_.emplace_back(options_.meter());
      moves_.push_back(&spare_moves_[moves_.size()]);
      moves_.back()->begin_slot(plan_, touch, *tracker, depth, backward_);
    }
  }

  // Calls `visit(first, size)` for each block of the slot's options.
  template <class Visit>
  void for_each_block(std::size_t states, Visit visit) {
    const std::size_t options = options_.count(plan_.slot(depth_));
    for (std::size_t first = 0; first < options; first += kBlockOptions) {
      const std::size_t block = std::min(kBlockOptions, options - first);
      for (Move* move : moves_) move->begin_block(first, block, states);
      // Those that work out each row afresh go last, when the fewest options are left.
      std::partition(moves_.begin(), moves_.end(), [](Move* move) { return move->keeps_rows(); });
      visit(first, block);
    }
  }

  void end_slot() {
    for (const Plan::Touch& touch : plan_.touches(depth_)) {
      if (closes(touch.rule, depth_)) trackers_[touch.rule].reset();
    }
  }

 private:
  const Plan& plan_;
  const Options& options_;
  bool backward_;
  std::size_t depth_ = 0;
  std::vector<std::unique_ptr<Tracker>> trackers_;  // Per rule, while it is open.
  std::deque<Move> spare_moves_;
  std::vector<Move*> moves_;
};

}  // namespace pzl::layered
