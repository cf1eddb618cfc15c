#include <algorithm>

#include "engine/backtrack/branching/branching.hpp"

namespace pzl::backtrack {
namespace {

constexpr std::size_t kBlock = 32, kMostScanned = 256;
constexpr std::uint64_t kNoKey = UINT64_MAX;

}  // namespace

Picker::Picker(Store& store, const SlotOrder& order, bool by_size)
    : store_(store), order_(order), by_size_(by_size) {
  for (std::size_t size = order.slots.size(); size > kMostScanned;) {
    size = (size + kBlock - 1) / kBlock;
    std::vector<Key> level(size);
    for (std::size_t block = 0; block < size; ++block) {
      level[block] = best_in_block(levels_.size(), block);
    }
    levels_.push_back(std::move(level));
  }
}

Picker::Key Picker::key_of(std::size_t rank) const {
  constexpr std::uint64_t kLate = 1 << 30;
  const bool sized = by_size_ && rank >= order_.asked;
  const std::uint64_t size = sized ? store_.size(store_.positions(order_.slots[rank])) : 2;
  return (size + (rank >= order_.late ? kLate : 0)) << 32 | rank;
}

Picker::Key Picker::best_slot(std::size_t first, std::size_t end) const {
  Key best = kNoKey;
  std::size_t rank = first;
  for (; rank < end && best >> 32 > 2; ++rank) {
    if (!store_.filled(order_.slots[rank])) best = std::min(best, key_of(rank));
  }
  store_.spend(2 * (rank - first));
  return best;
}

Picker::Key Picker::best_in_block(std::size_t level, std::size_t block) const {
  const std::size_t first = block * kBlock;
  if (level == 0) return best_slot(first, std::min(first + kBlock, order_.slots.size()));
  const std::vector<Key>& below = levels_[level - 1];
  store_.spend(kBlock);
  return *std::min_element(below.begin() + first,
                           below.begin() + std::min(first + kBlock, below.size()));
}

void Picker::catch_up() {
  if (levels_.empty()) return;
  stale_.clear();
  store_.for_each_changed(seen_trail_, [&](Var var) {
    const Var slot = var - store_.network().filling_offset;
    if (slot < order_.ranks.size()) stale_.push_back(order_.ranks[slot]);
  });
  store_.spend(10 * stale_.size());
  for (std::size_t level = 0; level < levels_.size(); ++level) {
    for (std::size_t& index : stale_) index /= kBlock;
    if (level == 0) std::sort(stale_.begin(), stale_.end());
    stale_.erase(std::unique(stale_.begin(), stale_.end()), stale_.end());
    for (const std::size_t block : stale_) {
      const Key best = best_in_block(level, block);
      if (best != levels_[level][block]) store_.assign(levels_[level][block], best);
    }
  }
  store_.assign(seen_trail_, store_.mark().words + 1);
}

std::optional<Var> Picker::pick() {
  catch_up();
  const Key best =
      levels_.empty() ? best_slot(0, order_.slots.size()) : std::ranges::min(levels_.back());
  if (best == kNoKey) return std::nullopt;
  return order_.slots[best & UINT32_MAX];
}

}  // namespace pzl::backtrack
