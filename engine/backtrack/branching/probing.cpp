#include <algorithm>

#include "engine/backtrack/branching/branching.hpp"

namespace pzl::backtrack {

void Probing::choose_candidates() {
  constexpr std::uint64_t kLargestTried = 64;
  candidates_.clear();
  for (std::size_t rank = 0; rank < order_.late; ++rank) {
    const std::uint64_t size = store_.size(store_.positions(order_.slots[rank]));
    if (size > 1 && size <= kLargestTried) candidates_.emplace_back(size, rank);
  }
  store_.spend(3 * order_.late + 20 * candidates_.size());
  std::sort(candidates_.begin(), candidates_.end());
  std::size_t kept = 0;
  for (std::size_t trials = 0; kept < candidates_.size() && trials < most_trials_; ++kept) {
    trials += candidates_[kept].first;
  }
  candidates_.resize(kept);
}

std::optional<Probing::Score> Probing::try_values(Var slot, bool& removed) {
  constexpr Score kWhole = Score{1} << 40;
  const Term x = store_.positions(slot);
  Score score = 0;
  for (std::int64_t at = store_.low(x); at != Store::kEnd && !store_.fixed(slot);
       at = store_.next(x, at)) {
    const Store::Mark before = store_.mark();
    Observer* const observer = store_.observe(nullptr);
    const bool alive = store_.fix(x, at) && store_.propagate();
    const std::uint64_t changes = store_.mark().words - before.words;
    store_.undo(before);
    store_.observe(observer);
    if (alive) {
      score += kWhole / changes;
    } else {
      removed = true;
      if (!store_.remove(x, at) || !store_.propagate()) return std::nullopt;
    }
  }
  return score;
}

bool Probing::run() {
  for (bool removed = true; removed;) {
    removed = false;
    best_.reset();
    Score least = UINT64_MAX;
    choose_candidates();
    for (const auto& [size, rank] : candidates_) {
      const std::optional<Score> score = try_values(order_.slots[rank], removed);
      if (!score) return false;
      if (*score >= least) continue;
      least = *score;
      best_ = order_.slots[rank];
    }
  }
  return true;
}

}  // namespace pzl::backtrack
