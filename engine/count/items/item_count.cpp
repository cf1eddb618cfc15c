#include "engine/count/items/item_count.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

#include "engine/count/items/order.hpp"
#include "engine/count/state_table.hpp"
#include "engine/cover/bitset/sweep/planner.hpp"
#include "engine/cover/bitset/tree.hpp"

namespace pzl {
namespace bitset {
namespace {

// Children are hashed about this many at a time.
constexpr std::size_t kChildrenPerBatch = 128;

// The number of states grows about exponentially with the frontier. That is a rough guide, so the
// bar is far above what any machine holds.
bool will_outgrow_memory(std::size_t states, double widening) {
  const auto doublings = static_cast<double>(std::bit_width(states));
  return doublings > 14 && doublings * widening > 56;
}

bool is_trapped(std::span<const Word> state, std::span<const Trap> traps) {
  for (std::size_t first = 0; first < traps.size(); first += state.size()) {
    Word differences = 0;
    for (std::size_t plane = 0; plane < state.size(); ++plane) {
      differences |= (state[plane] & traps[first + plane].care) ^ traps[first + plane].match;
    }
    if (differences == 0) return true;
  }
  return false;
}

class ItemCounter final : public Counter {
 public:
  ItemCounter(const Matrix& matrix, const Restriction& restriction, const CountLimits& limits)
      : limits_(limits), columns_(matrix), tree_(columns_), planner_(columns_) {
    assert(matrix.checks.empty());
    tree_.start(restriction);
  }

  CountProgress step() override;
  double ways_per_state() override;

 private:
  void prepare(CountProgress& progress);
  void advance(CountProgress& progress);
  bool run_stage(std::uint32_t item);
  void expand(const Stage& stage, std::uint32_t parent);
  void offer_child(std::uint32_t parent, std::span<const Trap> traps);
  void merge_children();
  Integer total() const;
  bool within_limits() const { return !limits_.stop->requested() && work() <= limits_.budget; }
  Work work() const { return work_ + tree_.work() + planner_.work(); }

  const CountLimits& limits_;
  Columns columns_;
  Tree tree_;
  Planner planner_;
  layered::Meter memory_{limits_};
  layered::StateTable layer_{memory_}, next_{memory_};
  std::vector<Word> parent_;
  // Waiting to be merged into `next_`: states, and the count of the state that each came from.
  std::vector<Word> children_;
  std::vector<const Word*> parents_;
  Work work_ = 0;
  const Residue* residue_ = nullptr;  // The planner changes it. Null until the first step.
  ItemOrder order_;
  std::size_t next_in_order_ = 0;
};

CountProgress ItemCounter::step() {
  CountProgress progress;
  try {
    residue_ ? advance(progress) : prepare(progress);
  } catch (const layered::GiveUp&) {
    progress.state = CountState::GaveUp;
  }
  progress.work = work();
  progress.bytes = memory_.held();
  return progress;
}

double ItemCounter::ways_per_state() {
  if (layer_.count_words() > 1) return HUGE_VAL;
  return static_cast<double>(layer_.bound_on_total(layer_.count_words()) - layer_.size()) /
         static_cast<double>(layer_.size());
}

void ItemCounter::prepare(CountProgress& progress) {
  while (tree_.fork().branches == 1 && !limits_.stop->requested()) tree_.descend(0);
  if (tree_.fork().branches == 0) {
    progress = {CountState::Finished, tree_.fork().solved ? 1 : 0};
    return;
  }
  Residue& residue = tree_.residue();
  residue_ = &residue;
  order_ = short_frontier_order(residue, limits_.budget / 16, *limits_.stop);
  work_ += order_.work;
  // One state of no words, reached in one way.
  layer_.reset(0, 1);
  *layer_.count(layer_.name(nullptr)) = 1;
  planner_.begin(residue, 0);
}

void ItemCounter::advance(CountProgress& progress) {
  const Residue& residue = *residue_;
  const std::size_t items = order_.items.size(), parents = layer_.size();
  std::size_t& next = next_in_order_;
  while (next < items && residue.count(order_.items[next]) == 0) ++next;
  const Work before = work();
  if ((next < items && will_outgrow_memory(parents, order_.widenings[next])) ||
      !run_stage(next < items ? order_.items[next] : planner_.any_item())) {
    progress.state = work() > limits_.budget ? CountState::OverBudget : CountState::GaveUp;
  } else if (residue.live_count() == 0 || layer_.size() == 0) {
    progress = {CountState::Finished, total()};
  } else {
    progress.states = layer_.size();
    progress.share = static_cast<double>(next) / static_cast<double>(items + 1);
    progress.expect(work() - before, parents, layer_.size(), items - next + 1);
  }
}

Integer ItemCounter::total() const {
  Integer sum;
  for (std::size_t state = 0; state < layer_.size(); ++state) {
    sum += layered::count_in(layer_.count(state), layer_.count_words());
  }
  return sum;
}

bool ItemCounter::run_stage(std::uint32_t item) {
  const UInt128 bound = layer_.bound_on_total(layer_.count_words());
  if (!within_limits()) return false;
  const Stage& stage = planner_.plan(item);
  if (layer_.size() * stage.options.size() >= 256) planner_.trap_walled_in();
  const bool may_overflow = (bound * (stage.options.size() + 1)) >> 64 != 0;
  // The next layer is most often about as large as the last.
  const std::size_t room =
      layer_.size() * 3 / 2 + std::min(layer_.size() * stage.options.size(), kChildrenPerBatch);
  work_ += 2 * room;
  next_.reset(stage.planes(), layer_.count_words() + (may_overflow ? 1 : 0), room);
  parent_.resize(stage.planes());
  children_.resize((kChildrenPerBatch + stage.options.size() + 1) * stage.planes());
  for (std::uint32_t parent = 0; parent < layer_.size(); ++parent) {
    expand(stage, parent);
    if (parents_.size() >= kChildrenPerBatch) merge_children();
    if (parent % 1024 == 1023 && !within_limits()) return false;
  }
  merge_children();
  std::swap(layer_, next_);
  return true;
}

void ItemCounter::expand(const Stage& stage, std::uint32_t parent) {
  const std::size_t planes = stage.planes();
  const std::span<const Word> state(layer_.key(parent), layer_.key_words());
  const std::span<const Trap> traps = stage.traps;
  Word* const words = parent_.data();
  const auto next_child = [&] { return &children_[parents_.size() * planes]; };
  Word pivot = 0;
  for (std::size_t plane = 0; plane < planes; ++plane) {
    words[plane] = (plane < state.size() ? state[plane] : 0) | stage.sieve[plane].fill;
    next_child()[plane] = words[plane];
    pivot |= words[plane] & stage.sieve[plane].pivot;
  }
  if (pivot != 0 || !stage.has_pivot) offer_child(parent, traps.first(stage.shortfalls));
  if (pivot != 0) return;

  work_ += stage.moves.size();
  for (const Move *move = stage.moves.data(), *end = move + stage.moves.size(); move != end;
       move += planes) {
    Word clash = words[0] & move->test;
    for (std::size_t plane = 1; plane < planes; ++plane) clash |= words[plane] & move[plane].test;
    if (clash != 0) continue;
    for (std::size_t plane = 0; plane < planes; ++plane) {
      next_child()[plane] = (words[plane] | move[plane].set) + move[plane].add;
    }
    offer_child(parent, traps);
  }
}

// The child has been written after those that wait.
inline void ItemCounter::offer_child(std::uint32_t parent, std::span<const Trap> traps) {
  const std::span<Word> child(&children_[parents_.size() * parent_.size()], parent_.size());
  work_ += 10 + traps.size();
  if (is_trapped(child, traps)) return;
  for (std::size_t plane = 0; plane < child.size(); ++plane) {
    child[plane] &= planner_.bits_in_use()[plane];
  }
  parents_.push_back(layer_.count(parent));
}

void ItemCounter::merge_children() {
  work_ += parents_.size() * ((next_.is_large() ? 30 : 12) + parent_.size() + next_.count_words());
  next_.add(children_.data(), parents_, layer_.count_words());
  parents_.clear();
}

}  // namespace
}  // namespace bitset

std::unique_ptr<Counter> make_item_counter(const Matrix& matrix, const Restriction& restriction,
                                           const CountLimits& limits) {
  return std::make_unique<bitset::ItemCounter>(matrix, restriction, limits);
}

}  // namespace pzl
