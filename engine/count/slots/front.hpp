// The layers of a count that start from one end of the order.
#pragma once

#include <cmath>

#include "engine/count/slots/layer.hpp"
#include "engine/count/slots/open_rules.hpp"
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
        rules_(plan, options, backward_) {}

  std::size_t filled() const { return filled_; }
  Layer& layer() { return layer_; }
  std::size_t size() const { return layer_.states().size(); }

  // A guess at how many successors the states have.
  double successors() const {
    double pruning = 0;
    for (const Plan::Touch& touch : plan_.touches(next_depth())) {
      if (rules_.closes(touch.rule, next_depth())) pruning += plan_.rule(touch.rule).pruning;
    }
    const auto options = static_cast<double>(options_.count(plan_.slot(next_depth())));
    return static_cast<double>(size()) * std::max(options / std::exp2(pruning), 0.5);
  }

  // Fills the next slot.
  void advance() {
    begin_slot();
    Slices& states = layer_.states();
    rules_.for_each_block(size(), [&](std::size_t first, std::size_t block) {
      SlotStep step = step_for(block);
      if (first == 0) {
        states.begin_next(step, states.key_words(), states.count_words(),
                          std::bit_ceil(size() + size() / 2));
      }
      states.spread(step);
    });
    layer_.advance();
    rules_.end_slot();
    ++filled_;
  }

  // Fills the one slot that lies between two fronts, and returns the number of solutions.
  Integer meet(const Front& other) {
    begin_slot();
    Integer solutions;
    rules_.for_each_block(size(), [&](std::size_t /*first*/, std::size_t block) {
      SlotStep step = step_for(block);
      solutions += layer_.states().meet(step, other.layer_.states());
    });
    return solutions;
  }

 private:
  std::size_t next_depth() const { return backward_ ? plan_.depths() - 1 - filled_ : filled_; }

  SlotStep step_for(std::size_t block) const {
    return {plan_, next_depth(), backward_, rules_.moves(), block};
  }

  void begin_slot() {
    rules_.begin_slot(next_depth());
    layer_.make_room(options_.count(plan_.slot(next_depth())));
  }

  const Plan& plan_;
  const Options& options_;
  bool backward_;
  std::size_t filled_ = 0;
  Layer layer_;
  OpenRules rules_;
};

}  // namespace pzl::layered
