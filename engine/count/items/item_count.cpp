#include "engine/count/items/item_count.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <optional>

#include "engine/count/items/order.hpp"
#include "engine/count/slices.hpp"
#include "engine/cover/bitset/sweep/planner.hpp"
#include "engine/cover/bitset/tree.hpp"

namespace pzl {
namespace bitset {
namespace {

using layered::Brood;
using layered::KeyBits;
using layered::StateTable;

constexpr std::size_t kChildrenPerBatch = 128, kParentsPerBatch = 1024;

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

class ItemCounter final : public Counter, layered::Transition {
 public:
  ItemCounter(const Matrix& matrix, const Restriction& restriction, const CountLimits& limits)
      : columns_(matrix), tree_(columns_), planner_(columns_), meter_(limits) {
    assert(matrix.checks.empty());
    tree_.start(restriction);
  }

  CountProgress step() override;
  double ways_per_state() override;

 private:
  void prepare(CountProgress& progress);
  void advance(CountProgress& progress);
  void run_stage(std::uint32_t item);
  void pay_for_planning();
  Integer total() const;

  std::size_t expand(const StateTable& parents, std::size_t first, Brood& brood) const override;
  template <std::size_t kPlanes>
  std::size_t take_options(const StateTable& parents, std::size_t first, Brood& brood) const;
  bool mark_changes(std::size_t ahead, std::span<KeyBits> bits) const override;

  Columns columns_;
  Tree tree_;
  Planner planner_;
  layered::Meter meter_;
  Work planning_ = 0;  // As far as the meter knows of it.
  std::optional<layered::Slices> layer_;
  UInt128 bound_ = 2;  // On the layer's total, as from `bound_on_total`.
  const Stage* stage_ = nullptr;
  const Residue* residue_ = nullptr;  // The planner changes it. Null until the first step.
  ItemOrder order_;
  std::size_t next_in_order_ = 0;
};

CountProgress ItemCounter::step() {
  CountProgress progress;
  try {
    residue_ ? advance(progress) : prepare(progress);
  } catch (const layered::GiveUp& reason) {
    progress.state = reason.wants_budget ? CountState::OverBudget : CountState::GaveUp;
  }
  progress.work = meter_.work() + tree_.work() + planner_.work() + order_.work - planning_;
  progress.bytes = meter_.held();
  return progress;
}

double ItemCounter::ways_per_state() {
  if (layer_->count_words() > 1) return HUGE_VAL;
  bound_ = layer_->bound_on_total(1);
  return static_cast<double>(bound_ - layer_->size()) / static_cast<double>(layer_->size());
}

void ItemCounter::prepare(CountProgress& progress) {
  const CountLimits& limits = meter_.limits();
  while (tree_.fork().branches == 1 && !limits.stop->requested()) tree_.descend(0);
  if (tree_.fork().branches == 0) {
    progress = {CountState::Finished, tree_.fork().solved ? 1 : 0};
    return;
  }
  Residue& residue = tree_.residue();
  residue_ = &residue;
  order_ = short_frontier_order(residue, limits.budget / 16, *limits.stop);
  layer_.emplace(0, meter_);
  planner_.begin(residue, 0);
}

void ItemCounter::pay_for_planning() {
  const Work all = tree_.work() + planner_.work() + order_.work;
  meter_.spend(all - planning_);
  planning_ = all;
}

void ItemCounter::advance(CountProgress& progress) {
  const Residue& residue = *residue_;
  const std::size_t items = order_.items.size(), parents = layer_->size();
  std::size_t& next = next_in_order_;
  while (next < items && residue.count(order_.items[next]) == 0) ++next;
  pay_for_planning();
  const Work before = meter_.work();
  if (next < items && will_outgrow_memory(parents, order_.widenings[next])) throw layered::GiveUp();
  run_stage(next < items ? order_.items[next] : planner_.any_item());
  if (residue.live_count() == 0 || layer_->size() == 0) {
    progress = {CountState::Finished, total()};
  } else {
    progress.states = layer_->size();
    progress.slices = layer_->tables().size();
    progress.share = static_cast<double>(next) / static_cast<double>(items + 1);
    progress.expect(meter_.work() - before, parents, layer_->size(), items - next + 1);
  }
}

Integer ItemCounter::total() const {
  Integer sum;
  for (const StateTable& table : layer_->tables()) {
    for (std::size_t state = 0; state < table.size(); ++state)
      sum += layered::count_in(table.count(state), table.count_words());
  }
  return sum;
}

void ItemCounter::run_stage(std::uint32_t item) {
  layered::Slices& layer = *layer_;
  stage_ = &planner_.plan(item);
  const std::size_t options = stage_->options.size();
  if (layer.size() * options >= 256) planner_.trap_walled_in();
  pay_for_planning();
  const auto may_overflow = [&] { return (bound_ * (options + 1)) >> 64 != 0; };
  if (may_overflow()) bound_ = layer.bound_on_total(layer.count_words());
  const std::size_t count_words = layer.count_words() + (may_overflow() ? 1 : 0);
  bound_ = may_overflow() ? (bound_ * (options + 1) >> 64) + 1 : bound_ * (options + 1);
  // The next layer is most often about as large as the last.
  const std::size_t room =
      layer.size() * 3 / 2 + std::min(layer.size() * options, kChildrenPerBatch);
  meter_.spend(2 * room);
  layer.begin_next(*this, stage_->planes(), count_words, room);
  layer.spread(*this);
  layer.advance();
}

std::size_t ItemCounter::expand(const StateTable& parents, std::size_t first, Brood& brood) const {
  const std::size_t planes = stage_->planes(), before = brood.size;
  brood.make_room(before + kChildrenPerBatch + stage_->options.size() + 1, planes);
  const std::size_t next = planes == 1   ? take_options<1>(parents, first, brood)
                           : planes == 2 ? take_options<2>(parents, first, brood)
                                         : take_options<0>(parents, first, brood);
  brood.work +=
      (brood.size - before) * ((brood.goes_far ? 30 : 12) + planes + parents.count_words());
  return next;
}

// kPlanes is that of the stage, or 0 if it is not known until it runs.
template <std::size_t kPlanes>
std::size_t ItemCounter::take_options(const StateTable& parents, std::size_t first,
                                      Brood& brood) const {
  const std::size_t planes = kPlanes > 0 ? kPlanes : stage_->planes();
  const std::size_t old_planes = parents.key_words(), stride = old_planes + parents.count_words();
  const std::size_t end = std::min(parents.size(), first + kParentsPerBatch);
  const std::size_t enough = brood.size + kChildrenPerBatch;
  const std::span<const Move> moves = stage_->moves;
  const std::span<const Trap> traps = stage_->traps, shortfalls = traps.first(stage_->shortfalls);
  const Sieve* const sieve = stage_->sieve.data();
  const Word* const in_use = planner_.bits_in_use().data();
  const bool has_pivot = stage_->has_pivot;
  std::array<Word, kPlanes> few_words{};
  Word* const words = kPlanes > 0 ? few_words.data() : brood.spare_words.room_for(planes);
  Word* const keys = brood.keys.data();
  const Word** const counts = brood.counts.data();
  std::size_t size = brood.size, parent = first;
  Work work = 0;
  for (const Word* row = parents.key(first); parent < end && size < enough;
       ++parent, row += stride) {
    // The child has been written after the others.
    const auto offer_child = [&](std::span<const Trap> its_traps) {
      Word* const child = keys + size * planes;
      work += 10 + its_traps.size();
      if (is_trapped({child, planes}, its_traps)) return;
      for (std::size_t plane = 0; plane < planes; ++plane) child[plane] &= in_use[plane];
      counts[size++] = row + old_planes;
    };
    Word pivot = 0;
    for (std::size_t plane = 0; plane < planes; ++plane) {
      words[plane] = (plane < old_planes ? row[plane] : 0) | sieve[plane].fill;
      keys[size * planes + plane] = words[plane];
      pivot |= words[plane] & sieve[plane].pivot;
    }
    if (pivot != 0 || !has_pivot) offer_child(shortfalls);
    if (pivot != 0) continue;

    work += moves.size();
    for (const Move *move = moves.data(), *last = move + moves.size(); move != last;
         move += planes) {
      Word clash = 0;
      for (std::size_t plane = 0; plane < planes; ++plane) clash |= words[plane] & move[plane].test;
      if (clash != 0) continue;
      for (std::size_t plane = 0; plane < planes; ++plane)
        keys[size * planes + plane] = (words[plane] | move[plane].set) + move[plane].add;
      offer_child(traps);
    }
  }
  brood.size = size;
  brood.work += work;
  return parent;
}

// A stage changes the bits of its options' items, and clears those that it frees.
bool ItemCounter::mark_changes(std::size_t ahead, std::span<KeyBits> bits) const {
  const auto mark = [&](std::uint32_t option) {
    for (const Entry& entry : columns_.matrix().entries_of(option)) {
      const auto [plane, field] = planner_.bits_of(entry.item);
      bits[plane].add(field);
    }
  };
  if (ahead == 0) {
    for (std::size_t plane = 0; plane < bits.size(); ++plane)
      bits[plane].add(~planner_.bits_in_use()[plane]);
    for (const std::uint32_t option : stage_->options) mark(option);
    return true;
  }
  if (next_in_order_ + ahead >= order_.items.size()) return false;
  for_each_index(columns_.options_of(order_.items[next_in_order_ + ahead]),
                 [&](std::uint32_t option) {
                   if (residue_->is_live(option)) mark(option);
                 });
  return true;
}

}  // namespace
}  // namespace bitset

std::unique_ptr<Counter> make_item_counter(const Matrix& matrix, const Restriction& restriction,
                                           const CountLimits& limits) {
  return std::make_unique<bitset::ItemCounter>(matrix, restriction, limits);
}

}  // namespace pzl
