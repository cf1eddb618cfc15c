// The layers of a count that start from one end of the order.
#pragma once

#include <cmath>
#include <deque>

#include "engine/count/slots/layer.hpp"
#include "engine/count/slots/step.hpp"

namespace pzl::layered {

class Front {
 public:
  enum class Direction { Forward, Backward };

  Front(const Plan& plan, const Options& options, Direction direction)
      : plan_(plan),
        options_(options),
        backward_(direction == Direction::Backward),
        layer_(plan.key_words(), plan.first_backward_depth() == plan.depths(), options.meter()),
        stepper_(options.meter()) {}

  std::size_t filled() const { return filled_; }
  Layer& layer() { return layer_; }
  std::size_t size() const { return layer_.states().size(); }

  // A guess at how many successors the states have.
  double successors() const {
    double pruning = 0;
    for (const Plan::Touch& touch : plan_.touches(next_depth())) {
      if (closes(touch.rule)) pruning += plan_.rule(touch.rule).pruning;
    }
    const auto options = static_cast<double>(options_.count(plan_.slot(next_depth())));
    return static_cast<double>(size()) * std::max(options / std::exp2(pruning), 0.5);
  }

  // Fills the next slot.
  void advance() {
    begin_slot();
    StateTable& next = layer_.begin_next(size() + size() / 2);
    for_each_block(
        [&](std::size_t block) { stepper_.spread(layer_.states(), moves_, block, next); });
    layer_.advance();
    for (const Plan::Touch& touch : plan_.touches(next_depth())) {
      if (closes(touch.rule)) trackers_[touch.rule].reset();
    }
    ++filled_;
  }

  // Fills the one slot that lies between two fronts, and returns the number of solutions.
  Integer meet(const Front& other) {
    begin_slot();
    Integer solutions;
    for_each_block([&](std::size_t block) {
      solutions += stepper_.meet(layer_.states(), moves_, block, other.layer_.states());
    });
    return solutions;
  }

 private:
  std::size_t next_depth() const { return backward_ ? plan_.depths() - 1 - filled_ : filled_; }

  bool closes(std::size_t rule) const {
    const Plan::Field& field = plan_.field(rule);
    return next_depth() == (backward_ ? field.first_depth : field.last_depth);
  }

  void begin_slot() {
    const std::span<const Plan::Touch> touches = plan_.touches(next_depth());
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
      moves_.back()->begin_slot(plan_, touch, *tracker, next_depth(), backward_);
    }
    layer_.make_room(options_.count(plan_.slot(next_depth())));
  }

  template <class Visit>
  void for_each_block(Visit visit) {
    const std::size_t options = options_.count(plan_.slot(next_depth()));
    for (std::size_t first = 0; first < options; first += kBlockOptions) {
      const std::size_t block = std::min(kBlockOptions, options - first);
      for (Move* move : moves_) move->begin_block(first, block, size());
      // Those that work out each row afresh go last, when the fewest options are left.
      std::partition(moves_.begin(), moves_.end(), [](Move* move) { return move->keeps_rows(); });
      visit(block);
    }
  }

  const Plan& plan_;
  const Options& options_;
  bool backward_;
  std::size_t filled_ = 0;
  Layer layer_;
  Stepper stepper_;
  std::vector<std::unique_ptr<Tracker>> trackers_;  // Per rule, while it is open.
  std::deque<Move> spare_moves_;
  std::vector<Move*> moves_;
};

}  // namespace pzl::layered
