#include "engine/backtrack/deciding/guide.hpp"

#include <algorithm>
#include <cmath>

namespace pzl::backtrack {
namespace {

// A longer range is halved, and only its ends are priced.
constexpr std::int64_t kMostListed = 64;

}  // namespace

Guide::Guide(Store& store, const SlotOrder& order, bool random)
    : store_(store),
      order_(order),
      records_(order.slots.size()),
      candidates_(order.slots),
      ranks_(order.ranks) {
  if (random) random_.emplace(1);
}

double Guide::price(Term x, std::int64_t position) {
  const Store::Mark before = store_.mark();
  const bool alive = store_.fix(x, position) && store_.propagate();
  const double least = alive ? store_.exact_low(*store_.network().cost).to_double() : HUGE_VAL;
  store_.undo(before);
  return least;
}

bool Guide::appraise_next() {
  constexpr Work kMostAppraising = 20'000'000;
  if (!store_.network().cost || appraised_ == order_.slots.size() ||
      appraising_ > kMostAppraising) {
    return false;
  }
  const Work before = store_.work();
  const Term x = store_.positions(order_.slots[appraised_++]);
  std::vector<double> prices;
  if (x.small()) {
    for (std::int64_t at = 0; at <= store_.high(x); ++at) prices.push_back(price(x, at));
  } else {
    prices = {price(x, store_.low(x)), price(x, store_.high(x))};
  }
  records_[x.var].prices = std::move(prices);
  appraising_ += store_.work() - before;
  return true;
}

int Guide::stage_of(Var var) const {
  const bool waits = helpers_last_ && store_.network().slots.model().is_helper(SlotId(var));
  return 2 * waits + (ranks_[var] >= order_.late);
}

std::optional<Var> Guide::pick() {
  if (culprit_ && !store_.fixed(*culprit_) && stage_of(*culprit_) == 0) return culprit_;
  std::optional<Var> best;
  std::tuple<int, double, std::uint32_t> least;
  std::size_t first = first_open_;
  store_.spend(4 * (candidates_.size() - first));
  for (std::size_t at = first; at < candidates_.size(); ++at) {
    const Var var = candidates_[at];
    if (store_.fixed(var)) {
      std::swap(candidates_[at], candidates_[first++]);
      continue;
    }
    const auto size = static_cast<double>(store_.size(store_.positions(var)));
    const std::tuple key(stage_of(var), size / records_[var].weight, ranks_[var]);
    if (best && key >= least) continue;
    best = var;
    least = key;
  }
  if (first != first_open_) store_.assign(first_open_, first);
  return best;
}

std::int64_t Guide::best_position(Var var) {
  const Term x = store_.positions(var);
  const Record& record = records_[var];
  if (record.kept >= 0 && store_.has(x, record.kept)) return record.kept;
  const std::vector<double>& prices = record.prices;
  std::int64_t best = store_.low(x);
  if (prices.empty()) {
    if (!random_) return best;
    return store_.next(x, best - 1 + random_->below(store_.high(x) - best + 1));
  }
  if (!x.small()) return prices[1] < prices[0] ? store_.high(x) : best;
  for (const int position : Bits{store_.mask(var)}) {
    if (prices[position] < prices[best]) best = position;
  }
  return best;
}

std::optional<Guess> Guide::guess() {
  const std::optional<Var> var = pick();
  if (!var) return std::nullopt;
  const Term x = store_.positions(*var);
  const std::int64_t best = best_position(*var);
  if (store_.size(x) <= kMostListed) return Guess{*var, best, best};
  const std::int64_t middle = (store_.low(x) + store_.high(x)) / 2;
  return best <= middle ? Guess{*var, store_.low(x), middle}
                        : Guess{*var, middle + 1, store_.high(x)};
}

void Guide::note(Var var, bool alive, std::size_t /*since*/) {
  if (alive) return culprit_.reset();
  records_[var].weight += 1;
  if (!culprit_) culprit_ = var;
}

void Guide::keep_to_solution() {
  for (const Var var : candidates_) records_[var].kept = store_.low(store_.positions(var));
}

}  // namespace pzl::backtrack
