#include "engine/backtrack/deciding/guide.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace pzl::backtrack {
namespace {

// They add up to a stage.
constexpr std::uint32_t kLateStage = 1, kHelperStage = 2;

}  // namespace

Guide::Guide(Store& store, const SlotOrder& order, bool roams)
    : store_(store),
      model_(store.network().slots.model()),
      roams_(roams),
      records_(store.network().layouts.size()),
      candidates_(order.slots),
      by_chance_(roams && !model_.objective) {
  const Network& network = store.network();
  candidates_.insert(candidates_.end(), network.orderings.begin(), network.orderings.end());
  for (std::uint32_t rank = 0; rank < candidates_.size(); ++rank) {
    const bool is_late = rank >= order.late && rank < order.slots.size();
    records_[candidates_[rank]] = {.rank = rank, .stage = is_late ? kLateStage : 0};
  }
  // A guess at the cost itself would ask for a best solution before there is any.
  if (model_.objective) records_[network.cost.term.var].stage = kLateStage;
  index_scopes();
}

void Guide::index_scopes() {
  const Network& network = store_.network();
  const auto watches_of = [&](Var var) {
    const std::uint32_t* starts = &network.watch_starts[var * kEvents];
    return std::span(network.watches).subspan(starts[0], starts[2] - starts[0]);
  };
  scope_starts_.resize(network.jobs.size() + 2);
  for (const Var var : candidates_) {
    records_[var].weight += watches_of(var).size();
    for (const Watch& watch : watches_of(var)) ++scope_starts_[watch.job + 2];
  }
  std::partial_sum(scope_starts_.begin(), scope_starts_.end(), scope_starts_.begin());
  scopes_.resize(scope_starts_.back());
  for (const Var var : candidates_) {
    for (const Watch& watch : watches_of(var)) scopes_[scope_starts_[watch.job + 1]++] = var;
  }
  store_.spend(20 * (records_.size() + scopes_.size()));
}

void Guide::appraise() {
  constexpr Work kMostWork = 5'000'000;
  const Term cost = store_.network().cost.term;
  const Work end = store_.work() + kMostWork;
  const auto least_cost = [&](Term x, std::int64_t position) {
    const Store::Mark before = store_.mark();
    const bool alive = store_.fix(x, position) && store_.propagate();
    std::pair found(!alive, alive ? store_.exact_low(cost) : 0);
    store_.undo(before);
    return found;
  };
  for (const Var var : candidates_) {
    if (!model_.objective || store_.work() > end) return;
    if (!prices_of(var).empty()) continue;
    const Term x = store_.positions(var);
    const auto at_low = least_cost(x, store_.low(x));
    records_[var].prefers_high = least_cost(x, store_.high(x)) < at_low;
  }
}

std::span<const std::int64_t> Guide::prices_of(Var var) const {
  const std::vector<std::vector<std::int64_t>>& prices = store_.network().cost.prices;
  return var < prices.size() ? prices[var] : std::span<const std::int64_t>();
}

bool Guide::is_tried_by_value(Var var) const {
  const std::span<const std::int64_t> prices = prices_of(var);
  return store_.size(store_.positions(var)) <= 64 ||
         !(std::ranges::is_sorted(prices) || std::ranges::is_sorted(prices, std::greater()));
}

std::optional<Var> Guide::pick() {
  constexpr std::size_t kMostCompared = 5000;
  if (culprit_ && !store_.fixed(*culprit_) && records_[*culprit_].stage == 0) return culprit_;
  std::optional<Var> best;
  std::tuple<std::uint32_t, double, std::uint32_t> least;
  std::size_t first = first_open_, at = first;
  for (; at < candidates_.size() && at - first < kMostCompared; ++at) {
    const Var var = candidates_[at];
    if (store_.fixed(var)) {
      std::swap(candidates_[at], candidates_[first++]);
      continue;
    }
    const Record& record = records_[var];
    const auto size = static_cast<double>(store_.size(store_.positions(var)));
    const std::tuple key(record.stage, size / static_cast<double>(record.weight), record.rank);
    if (best && key >= least) continue;
    best = var;
    least = key;
  }
  store_.spend(4 * (at - first_open_));
  if (first != first_open_) store_.assign(first_open_, first);
  return best;
}

std::int64_t Guide::best_position(Var var) {
  const Term x = store_.positions(var);
  const Record& record = records_[var];
  if (store_.has(x, record.kept)) return record.kept;
  std::int64_t best = store_.low(x);
  if (by_chance_) return store_.next(x, best - 1 + random_.below(store_.high(x) - best + 1));
  const std::span<const std::int64_t> prices = prices_of(var);
  if (prices.empty()) return record.prefers_high ? store_.high(x) : best;
  store_.spend(3 * store_.size(x));
  for (std::int64_t at = best; at != Store::kEnd; at = store_.next(x, at)) {
    if (prices[at] < prices[best]) best = at;
  }
  return best;
}

std::optional<Guess> Guide::guess() {
  for (; !to_keep_.empty(); to_keep_.pop_back()) {
    const Var var = to_keep_.back();
    const std::int64_t kept = records_[var].kept;
    if (!store_.fixed(var) && store_.has(store_.positions(var), kept))
      return Guess{var, kept, kept};
  }
  const std::optional<Var> var = pick();
  if (!var) return std::nullopt;
  const std::int64_t best = best_position(*var);
  if (is_tried_by_value(*var)) return Guess{*var, best, best};
  const Term x = store_.positions(*var);
  const std::int64_t low = store_.low(x), high = store_.high(x), middle = (low + high) / 2;
  return best <= middle ? Guess{*var, low, middle} : Guess{*var, middle + 1, high};
}

void Guide::note(Var var, bool alive) {
  if (alive) return culprit_.reset();
  to_keep_.clear();
  if (roams_ && !culprit_) culprit_ = var;
  ++records_[var].weight;
  const JobId job = store_.take_failed_job();
  if (job == Agenda::kIdle) return;
  for (std::uint32_t at = scope_starts_[job]; at < scope_starts_[job + 1]; ++at) {
    ++records_[scopes_[at]].weight;
  }
}

void Guide::note_solution() {
  if (!roams_) return;
  has_solution_ = true;
  by_chance_ = !model_.objective;
  for (const Var var : candidates_) records_[var].kept = store_.low(store_.positions(var));
}

void Guide::note_restart() {
  to_keep_.clear();
  culprit_.reset();
  if (!roams_ || !model_.objective) return;
  const bool strays = random_.below(2) == 0;
  by_chance_ = strays && !has_solution_;
  if (!strays || !has_solution_ || helpers_last_) return;
  const std::uint64_t percent = 50 + random_.below(50);
  for (const Var var : candidates_) {
    const bool is_choice = store_.positions(var).small() || !prices_of(var).empty();
    if (!is_choice || random_.below(100) >= percent) continue;
    to_keep_.push_back(var);
    std::swap(to_keep_.back(), to_keep_[random_.below(to_keep_.size())]);
  }
  store_.spend(15 * candidates_.size());
}

bool Guide::put_helpers_last() {
  if (!model_.has_helpers() || std::exchange(helpers_last_, true)) return false;
  for (const Var var : candidates_) {
    if (var >= model_.slot_count() || model_.is_helper(SlotId(var))) {
      records_[var].stage += kHelperStage;
    }
  }
  return true;
}

}  // namespace pzl::backtrack
