// The layers of a count that start from one end of the order.
#pragma once

#include <deque>

#include "engine/count/slots/layer.hpp"
#include "engine/count/slots/step.hpp"

namespace pzl::layered {

class Front {
 public:
  enum class Direction { Forward, Backward };

  Front(const Plan& plan, const Options& options, Direction direction);

  std::size_t filled() const { return filled_; }
  Layer& layer() { return layer_; }
  std::size_t size() const { return layer_.states().size(); }
  // A guess at how many successors the states have.
  double successors() const;

  // Fills the next slot.
  void advance();
  // Fills the one slot that lies between two fronts, and returns the number of solutions.
  Integer meet(const Front& other);

 private:
  std::size_t next_depth() const { return backward_ ? plan_.depths() - 1 - filled_ : filled_; }
  bool closes(std::size_t rule) const;
  void begin_slot();
  template <class Visit>
  void for_each_block(Visit visit);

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
