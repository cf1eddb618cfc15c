#include "engine/backtrack/store/store.hpp"

#include <cassert>

namespace pzl::backtrack {

Store::Store(const Network& network, const Stop& stop)
    : network_(network),
      stop_(stop),
      slot_count_(network.slots.size()),
      domains_(network.domains),
      cells_(network.cells),
      huge_bounds_(network.huge_bounds),
      formulas_(network.formulas),
      trail_(256),
      assignment_(network.formulas.empty() && network.filling_offset == 0 ? 0 : slot_count_),
      agenda_(network.jobs) {}

bool Store::shrink(Var var, Mask allowed) {
  assert(positions(var).small());
  const Mask before = domains_[var];
  if ((before & allowed) == 0) return false;
  assign(domains_[var], before & allowed);
  wake(var, before & ~allowed);
  if (observed(var)) report_small(var, before & ~allowed);
  return true;
}

void Store::wake(Var var, Mask lost) {
  // The watches for Event::Fixed follow those for Event::Changed, and take any loss.
  const std::uint32_t* starts = &network_.watch_starts[var * kEvents];
  const Watch* watch = network_.watches.data() + starts[0];
  const Watch* const end = network_.watches.data() + starts[fixed(var) ? 2 : 1];
  work_ += 8 + (end - watch);
  for (; watch != end; ++watch) agenda_.add(watch->job, (watch->losses & lost) != 0);
}

void Store::schedule_all() {
  agenda_.clear();
  for (auto job = static_cast<JobId>(network_.jobs.size()); job-- > 0;) agenda_.add(job);
}

bool Store::announce_choice(Var var) {
  const std::uint32_t* starts = &network_.watch_starts[var * kEvents];
  for (std::uint32_t at = starts[2]; at < starts[3]; ++at) agenda_.add(network_.watches[at].job);
  return starts[2] < starts[3];
}

bool Store::propagate() {
  constexpr Work kBetweenPolls = 5'000'000;
  Work next_poll = work_ + kBetweenPolls;
  for (JobId id = agenda_.take(); id != Agenda::kIdle; id = agenda_.take()) {
    const Job& job = network_.jobs[id];
    reason_ = job.reason;
    work_ += 12;
    if (!job.idempotent) agenda_.release(id);
    const bool alive = job.propagator->run(*this, job.task);
    if (job.idempotent) agenda_.release(id);
    if (!alive) {
      failed_job_ = id;
      return false;
    }
    if (work_ > next_poll) {
      stop_.throw_if_requested();
      next_poll = work_ + kBetweenPolls;
    }
  }
  return true;
}

void Store::undo(Mark mark) {
  assert(mark.words <= trail_size_);
  agenda_.clear();
  for (std::size_t at = trail_size_; at-- > mark.words;) *trail_[at].word = trail_[at].value;
  trail_size_ = mark.words;
  for (; huge_trail_.size() > mark.huge; huge_trail_.pop_back()) {
    SavedBounds& saved = huge_trail_.back();
    const std::size_t first = network_.layouts[saved.var].first;
    huge_bounds_[first] = std::move(saved.bounds.low);
    huge_bounds_[first + 1] = std::move(saved.bounds.high);
  }
}

std::span<std::uint32_t> Store::scratch(std::size_t size) {
  scratch_.assign(size, 0);
  return scratch_;
}

void Store::report(Var var, std::int64_t position, bool denied) const {
  if (observer_ == nullptr) return;
  observer_->deduced({SlotId(var), network_.slots.value_at(var, position), denied}, reason_);
}

// Settling a slot is one event, however many values that takes from it.
void Store::report_small(Var var, Mask lost) const {
  if (!fixed(var) || at_most_one(lost)) {
    for (const int position : Bits{lost}) report(var, position, true);
  }
  if (fixed(var)) report(var, lowest(mask(var)), false);
}

// Called before the variable is narrowed to these bounds.
void Store::report_wide(Var var, std::int64_t low, std::int64_t high) const {
  stop_.throw_if_requested();
  const Term x = positions(var);
  if (low < high || wide_size(var) == 2) {
    for (std::int64_t at = wide_low(var); at < low; at = next(x, at)) report(var, at, true);
    for (std::int64_t at = next(x, high); at != kEnd; at = next(x, at)) report(var, at, true);
  }
  if (low == high) report(var, low, false);
}

}  // namespace pzl::backtrack
