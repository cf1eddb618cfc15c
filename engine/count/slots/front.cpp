#include "engine/count/slots/front.hpp"

#include <cmath>

namespace pzl::layered {

Front::Front(const Plan& plan, const Options& options, Direction direction)
    : plan_(plan),
      options_(options),
      backward_(direction == Direction::Backward),
      layer_(plan.key_words(), plan.first_backward_depth() == plan.depths(), options.meter()),
      stepper_(options.meter()) {}

bool Front::closes(std::size_t rule) const {
  const Plan::Field& field = plan_.field(rule);
  return next_depth() == (backward_ ? field.first_depth : field.last_depth);
}

double Front::successors() const {
  double pruning = 0;
  for (const Plan::Touch& touch : plan_.touches(next_depth())) {
    if (closes(touch.rule)) pruning += plan_.rule(touch.rule).pruning;
  }
  const auto options = static_cast<double>(options_.count(plan_.slot(next_depth())));
  return static_cast<double>(size()) * std::max(options / std::exp2(pruning), 0.5);
}

void Front::begin_slot() {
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
void Front::for_each_block(Visit visit) {
  const std::size_t options = options_.count(plan_.slot(next_depth()));
  for (std::size_t first = 0; first < options; first += kBlockOptions) {
    const std::size_t block = std::min(kBlockOptions, options - first);
    for (Move* move : moves_) move->begin_block(first, block, size());
    // Those that work out each row afresh go last, when the fewest options are left.
    std::partition(moves_.begin(), moves_.end(), [](Move* move) { return move->keeps_rows(); });
    visit(block);
  }
}

void Front::advance() {
  begin_slot();
  StateTable& next = layer_.begin_next(size() + size() / 2);
  for_each_block([&](std::size_t block) { stepper_.spread(layer_.states(), moves_, block, next); });
  layer_.advance();
  for (const Plan::Touch& touch : plan_.touches(next_depth())) {
    if (closes(touch.rule)) trackers_[touch.rule].reset();
  }
  ++filled_;
}

Integer Front::meet(const Front& other) {
  begin_slot();
  Integer solutions;
  for_each_block([&](std::size_t block) {
    solutions += stepper_.meet(layer_.states(), moves_, block, other.layer_.states());
  });
  return solutions;
}

}  // namespace pzl::layered
