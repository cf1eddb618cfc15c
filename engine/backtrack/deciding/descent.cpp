#include "engine/backtrack/deciding/descent.hpp"

#include <algorithm>
#include <cassert>

#include "base/mapped.hpp"

namespace pzl::backtrack {
namespace {

// The sequence of Luby, Sinclair and Zuckerman: 1, 1, 2, 1, 1, 2, 4, ... from index 1.
std::uint64_t luby(std::uint64_t index) {
  while (!std::has_single_bit(index + 1)) index -= std::bit_floor(index) - 1;
  return (index + 1) / 2;
}

bool is_as_strict(const Demand& demand, const Demand& before) {
  return demand.part == before.part &&
         (!before.most_cost || (demand.most_cost && *demand.most_cost <= *before.most_cost));
}

}  // namespace

Descent::Descent(std::shared_ptr<const Network> network, const SlotOrder& order, const Stop& stop,
                 bool restarts)
    : network_(std::move(network)),
      stop_(stop),
      restarts_(restarts),
      store_(*network_, stop),
      guide_(store_, order, restarts),
      solution_(network_->slots.size()) {
  for (Var slot = 0; slot < solution_.size(); ++slot) {
    if (!network_->slots.model().is_helper(SlotId(slot))) visible_.push_back(slot);
  }
  store_.schedule_all();
  if (!store_.propagate()) return;
  root_ = store_.mark();
  guide_.appraise();
}

Verdict Descent::decide(const Demand& demand, Work budget) {
  if (!root_) return Verdict::None;
  const Work before = work();
  assert(!demand.most_cost || network_->slots.model().objective);
  if (demand != demand_) take_up(demand);
  do {
    stop_.throw_if_requested();
    alive_ = alive_ && !is_excluded();
    if (!alive_ && path_.empty()) return Verdict::None;
    if (!alive_) {
      go_back();
    } else if (restarts_ && failures_ >= patience()) {
      ++runs_;
      restart();
    } else if (const std::optional<Guess> guess = guide_.guess()) {
      go_down(*guess);
    } else {
      read_solution();
      return Verdict::Solution;
    }
  } while (work() - before < budget);
  return Verdict::Paused;
}

void Descent::take_up(const Demand& demand) {
  const bool goes_on = demand_ && is_as_strict(demand, *demand_);
  demand_ = demand;
  if (!goes_on) {
    path_.clear();
    store_.undo(root_.value_or(Store::Mark()));
    store_.spend(10 * demand.part.size());
    failures_ = 0;
    runs_ = 1;
    alive_ = std::ranges::all_of(demand.part, [&](const Choice& choice) { return apply(choice); });
  }
  if (restarts_ && !path_.empty()) return restart();
  alive_ = alive_ && reason();
}

bool Descent::apply(const Choice& choice) {
  const auto position = network_->slots.position_of(choice.slot, choice.value);
  if (!position) return choice.denied;
  const Term x = store_.positions(choice.slot);
  return choice.denied ? store_.remove(x, *position) : store_.fix(x, *position);
}

bool Descent::reason() {
  if (demand_ && demand_->most_cost) {
    const Cost& cost = network_->cost;
    if (store_.cell(cost.is_limited) == 0) store_.set_cell(cost.is_limited, 1);
    if (!store_.narrow_exact(cost.term, store_.exact_low(cost.term), *demand_->most_cost))
      return false;
  }
  return store_.propagate();
}

void Descent::go_down(const Guess& guess) {
  const Term x = store_.positions(guess.var);
  if (store_.announce_choice(guess.var)) {
    const std::uint64_t size = store_.size(x);
    alive_ = store_.propagate();
    if (!alive_ || store_.size(x) != size) return;
  }
  path_.push_back({guess, store_.mark()});
  alive_ = store_.narrow(x, guess.low, guess.high) && store_.propagate();
  guide_.note(guess.var, alive_);
  failures_ += !alive_;
  ++nodes_;
  store_.spend(40);
}

void Descent::go_back() {
  const auto [guess, before] = path_.back();
  path_.pop_back();
  store_.undo(before);
  const Term x = store_.positions(guess.var);
  if (guess.low == guess.high) {
    alive_ = store_.remove(x, guess.low);
  } else if (guess.low == store_.low(x)) {
    alive_ = store_.narrow(x, guess.high + 1, store_.high(x));
  } else {
    alive_ = store_.narrow(x, store_.low(x), guess.low - 1);
  }
  alive_ = alive_ && reason();
  if (!alive_) guide_.note(guess.var, false);
  ++nodes_;
  store_.spend(40);
}

// Each restart may come to the excluded solutions again, so with many of them there are few.
std::uint64_t Descent::patience() const {
  constexpr std::uint64_t kShortestRun = 64;
  return kShortestRun * luby(runs_) << std::min<std::size_t>(excluded_.size(), 24);
}

void Descent::restart() {
  failures_ = 0;
  guide_.note_restart();
  if (path_.empty()) return;
  store_.undo(path_.front().before);
  path_.clear();
  alive_ = reason();
}

bool Descent::is_excluded() {
  if (excluded_.empty()) return false;
  store_.spend(visible_.size());
  if (!std::ranges::all_of(visible_, [&](Var slot) { return store_.fixed(slot); })) return false;
  store_.spend(200 + 5 * visible_.size());
  const auto value = [&](Var slot) {
    return network_->slots.value_at(slot, store_.low(store_.positions(slot)));
  };
  if (!excluded_.contains(mapped(visible_, value))) return false;
  // Guesses on helpers may lead to one solution in countless ways.
  if (++repeats_ <= 2 * excluded_.size() + 16 || !guide_.put_helpers_last()) return true;
  if (path_.empty()) return true;
  restart();
  return !alive_ || is_excluded();
}

void Descent::read_solution() {
  assert(store_.all_fixed());
  for (Var slot = 0; slot < solution_.size(); ++slot) {
    solution_[slot] = network_->slots.value_at(slot, store_.low(store_.positions(slot)));
  }
  store_.spend(5 * solution_.size());
  guide_.note_solution();
  failures_ = 0;
}

void Descent::exclude_solution() {
  excluded_.insert(mapped(visible_, [&](Var slot) { return solution_[slot]; }));
}

}  // namespace pzl::backtrack
