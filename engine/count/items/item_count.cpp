#include "engine/count/items/item_count.hpp"

#include <algorithm>
#include <utility>

#include "engine/count/items/order.hpp"
#include "engine/count/state_table.hpp"
#include "engine/cover/bitset/sweep/planner.hpp"
#include "engine/cover/bitset/tree.hpp"

namespace pzl {
namespace bitset {
namespace {

// With so many ways to the average state, merging repays the hashing.
constexpr double kManyWays = 16;
constexpr double kLeastShareOfBudget = 1.0 / 32;
// A layer this large in which hardly anything has merged will not come to an end.
constexpr std::size_t kHopelessStates = 1 << 19;
// A layer this small is no risk.
constexpr std::size_t kFewStates = 256;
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

class FrontierCount {
 public:
  FrontierCount(const Matrix& matrix, const Restriction& restriction, const CacheLimits& limits)
      : limits_(limits), columns_(matrix), tree_(columns_), planner_(columns_) {
    tree_.start(restriction);
  }

  CachedCount run();

 private:
  bool count_from(Residue& residue);
  Integer total() const;
  bool run_stage(std::uint32_t item);
  void expand(const Stage& stage, std::uint32_t parent);
  void offer_child(std::uint32_t parent, std::span<const Trap> traps);
  void merge_children();
  bool judge_merging(UInt128 bound_on_total);
  bool within_limits();
  Work work() const { return work_ + tree_.work() + planner_.work(); }

  const CacheLimits& limits_;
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
  Work preparation_ = 0;  // How much of it went on the order.
  double share_of_budget_ = 1;
  CachedCount result_;
};

CachedCount FrontierCount::run() {
  while (tree_.fork().branches == 1 && !limits_.stop->requested()) tree_.descend(0);
  if (tree_.fork().branches == 0) {
    result_.solutions = Integer(tree_.fork().solved ? 1 : 0);
  } else {
    try {
      if (count_from(tree_.residue())) result_.solutions = total();
    } catch (const layered::GiveUp&) {
      result_.wants_budget = false;
    }
  }
  result_.work = work();
  return result_;
}

bool FrontierCount::count_from(Residue& residue) {
  const ItemOrder order = short_frontier_order(residue, limits_.budget / 32, *limits_.stop);
  work_ += order.work;
  preparation_ = work_;
  // One state of no words, reached in one way.
  layer_.reset(0, 1);
  *layer_.count(layer_.name(nullptr)) = 1;
  planner_.begin(residue, 0);
  std::size_t next = 0;
  while (residue.live_count() > 0 && layer_.size() > 0) {
    while (next < order.items.size() && residue.count(order.items[next]) == 0) ++next;
    const bool in_order = next < order.items.size();
    if (in_order && will_outgrow_memory(layer_.size(), order.widenings[next])) return false;
    if (!run_stage(in_order ? order.items[next] : planner_.any_item())) return false;
    if (in_order)
      limits_.on_share(static_cast<double>(next) / static_cast<double>(order.items.size()));
  }
  return true;
}

Integer FrontierCount::total() const {
  Integer sum;
  for (std::size_t state = 0; state < layer_.size(); ++state) {
    sum += layered::count_in(layer_.count(state), layer_.count_words());
  }
  return sum;
}

bool FrontierCount::run_stage(std::uint32_t item) {
  const UInt128 bound = layer_.bound_on_total(layer_.count_words());
  if (!judge_merging(bound) || !within_limits()) return false;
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
  result_.states += layer_.size();
  return true;
}

void FrontierCount::expand(const Stage& stage, std::uint32_t parent) {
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
inline void FrontierCount::offer_child(std::uint32_t parent, std::span<const Trap> traps) {
  const std::span<Word> child(&children_[parents_.size() * parent_.size()], parent_.size());
  work_ += 10 + traps.size();
  if (is_trapped(child, traps)) return;
  for (std::size_t plane = 0; plane < child.size(); ++plane) {
    child[plane] &= planner_.bits_in_use()[plane];
  }
  parents_.push_back(layer_.count(parent));
}

void FrontierCount::merge_children() {
  work_ += parents_.size() * ((next_.is_large() ? 30 : 12) + parent_.size() + next_.count_words());
  next_.add(children_.data(), parents_, layer_.count_words());
  parents_.clear();
}

bool FrontierCount::within_limits() {
  if (limits_.stop->requested()) return false;
  const auto risked = static_cast<double>(layer_.size() > kFewStates ? work_ - preparation_ : 0);
  result_.wants_budget =
      work() > limits_.budget || risked > share_of_budget_ * static_cast<double>(limits_.budget);
  return !result_.wants_budget;
}

// While little merges, a search is likely to win, so only a small share of the budget is risked.
// Merging may yet set in later, and a larger budget gets that far. Returns false if it will not.
bool FrontierCount::judge_merging(UInt128 bound_on_total) {
  const double ways = layer_.count_words() > 1
                          ? kManyWays
                          : static_cast<double>(bound_on_total - layer_.size()) /
                                static_cast<double>(layer_.size());
  share_of_budget_ = std::max(ways * ways / (kManyWays * kManyWays), kLeastShareOfBudget);
  return ways >= 2 || layer_.size() <= kHopelessStates;
}

}  // namespace
}  // namespace bitset

CachedCount count_by_frontier(const Matrix& matrix, const Restriction& restriction,
                              const CacheLimits& limits) {
  if (!matrix.checks.empty() || limits.bytes == 0) return {};
  return bitset::FrontierCount(matrix, restriction, limits).run();
}

}  // namespace pzl
