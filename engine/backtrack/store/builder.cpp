#include "engine/backtrack/store/builder.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>
#include <utility>

#include "base/refusal.hpp"

namespace pzl::backtrack {

Builder::Builder(const Model& model, bool has_cost) : network_(model), has_cost_(has_cost) {
  network_.jobs.emplace_back();  // For the restrictions, which come first.
  for (Var slot = 0; slot < slots().size(); ++slot) {
    const std::size_t span = slots().span(slot);
    add_variable(std::max<std::size_t>(span, 1), !model.is_unknown(SlotId(slot)));
    if (span > 0 && span <= 64) allowed_[slot] = network_.domains[slot] = slots().used(slot);
  }
  zero_ = add_variable(1, false);
}

Var Builder::add_layout(Layout layout, Mask domain) {
  if (std::max(network_.cells.size(), network_.domains.size()) > INT32_MAX) {
    throw Refusal("the backtracker needs more than 2,000,000,000 words for this puzzle, its limit");
  }
  network_.layouts.push_back(layout);
  network_.domains.push_back(domain);
  allowed_.push_back(domain);
  last_watcher_.push_back(0);
  return static_cast<Var>(allowed_.size() - 1);
}

Var Builder::add_variable(std::uint64_t span, bool always_listed) {
  constexpr std::uint64_t kMostListedSpan = 4096, kMostMappedSpan = 1 << 24;
  constexpr std::size_t kMostListedWords = 1 << 21;

  if (span <= 64) return add_layout({}, ~from_bit(static_cast<std::int64_t>(span)));
  Layout layout{static_cast<std::uint32_t>(cells(2)), Width::Wide};
  cell(layout.first + 1) = span - 1;
  if (always_listed || (span <= kMostListedSpan && listed_hole_words_ < kMostListedWords)) {
    layout.holes = Layout::Holes::Listed;
    listed_hole_words_ += (span + 63) / 64;
    cells((span + 63) / 64);
  } else if (span <= kMostMappedSpan) {
    layout.holes = Layout::Holes::Mapped;
  }
  return add_layout(layout, size_word(span));
}

Term Builder::variable(const Integer& low, const Integer& high) {
  if (std::max(low.bits(), high.bits()) <= kMachineBits) {
    Term x = positions(add_variable(high.small() - low.small() + 1, false));
    x.base = low.small();
    return x;
  }
  const Layout layout{static_cast<std::uint32_t>(network_.huge_bounds.size()), Width::Huge};
  network_.huge_bounds.push_back(low);
  network_.huge_bounds.push_back(high);
  return positions(add_layout(layout, size_word(low == high ? 1 : 2)));
}

Term Builder::constant(const Integer& value) {
  if (value.bits() > kMachineBits) return variable(value, value);
  return {zero_, Width::Small, value.small()};
}

void Builder::mark_filling() {
  network_.filling_offset = static_cast<Var>(network_.domains.size());
  for (Var slot = 0; slot < slots().size(); ++slot) new_truth();
}

CellIndex Builder::cells(std::size_t count, std::uint64_t initial) {
  network_.cells.insert(network_.cells.end(), count, initial);
  return network_.cells.size() - count;
}

std::size_t Builder::add_formula(const Formula& formula) {
  network_.formulas.push_back(formula);
  return network_.formulas.size() - 1;
}

Bounds Builder::bounds(Term x) const {
  const std::size_t first = network_.layouts[x.var].first;
  if (x.huge()) return {network_.huge_bounds[first], network_.huge_bounds[first + 1]};
  if (x.small()) return {x.base + lowest(allowed(x.var)), x.base + highest(allowed(x.var))};
  return {x.base, x.base + static_cast<std::int64_t>(network_.cells[first + 1])};
}

void Builder::require(Literal literal) {
  if ((allowed_[literal.var] & ~literal.mask) == 0) return;
  restrictions_.kept.push_back({literal, reason_});
  if ((allowed_[literal.var] & literal.mask) != 0) allowed_[literal.var] &= literal.mask;
}

void Builder::narrow(Term x, const Integer& low, const Integer& high) {
  if (!x.small()) return restrictions_.ranges.push_back({x, {low, high}, true, reason_});
  const auto position = [&](const Integer& value) {
    return std::clamp<std::int64_t>((value - x.base).small(), -1, 64);
  };
  require({x.var, from_bit(position(low)) & to_bit(position(high))});
}

void Builder::remove(Term x, std::int64_t low, std::int64_t high) {
  assert(!x.huge());
  if (!x.small()) return restrictions_.ranges.push_back({x, {low, high}, false, reason_});
  require({x.var, ~(from_bit(low - x.base) & to_bit(high - x.base))});
}

void Builder::add_implication(Literal when, Literal then) {
  when.mask &= allowed(when.var);
  if (when.mask == 0 || (allowed(then.var) & ~then.mask) == 0) return;
  implications_.push_back({when, then, reason_});
}

JobId Builder::add_job(const Propagator& propagator, Tier tier, Passes passes, std::size_t task) {
  network_.jobs.push_back(
      {&propagator, reason_, static_cast<std::uint32_t>(task), tier, passes == Passes::One});
  return static_cast<JobId>(network_.jobs.size() - 1);
}

void Builder::watch(Var var, Event event, Mask losses) {
  if (at_most_one(network_.domains[var])) return;
  const auto job = static_cast<JobId>(network_.jobs.size() - 1);
  if (std::exchange(last_watcher_[var], job) == job) network_.jobs[job].idempotent = false;
  watches_.push_back({var * kEvents + static_cast<std::size_t>(event), {losses, job}});
}

void Builder::watch_each(std::span<const Term> terms, Event event) {
  for (const Term x : terms) watch(x.var, event);
}

void Builder::watch_each(std::span<const Literal> literals) {
  for (const Literal literal : literals) watch(literal.var);
}

void Builder::index_watches() {
  std::vector<std::uint32_t>& starts = network_.watch_starts;
  starts.assign(network_.domains.size() * kEvents + 2, 0);
  for (const PendingWatch& pending : watches_) ++starts[pending.list + 2];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  network_.watches.resize(watches_.size());
  for (const PendingWatch& pending : watches_) {
    network_.watches[starts[pending.list + 1]++] = pending.watch;
  }
}

Network Builder::finish() {
  post_implications(*this, std::move(implications_));
  network_.propagators.push_back(restriction_rule(std::move(restrictions_)));
  network_.jobs[0].propagator = network_.propagators.back().get();
  index_watches();
  return std::move(network_);
}

}  // namespace pzl::backtrack
