// The variables of a Store that do not fit one mask. Both bounds are always values of the domain,
// and the holes outside them mean nothing.
#include <algorithm>
#include <cassert>

#include "engine/backtrack/store/store.hpp"

namespace pzl::backtrack {
namespace {

template <class Number>
bool worth_waking(const Number& before, const Number& after) {
  return before < Store::kVastRange || after < before - floor_div(before, 8);
}

}  // namespace

bool Store::has_holes(Var var) const {
  return wide_size(var) != static_cast<std::uint64_t>(wide_high(var) - wide_low(var) + 1);
}

Mask Store::holes(Var var, std::int64_t index) const {
  const Layout& layout = network_.layouts[var];
  if (layout.holes == Layout::Holes::Listed) return cells_[layout.first + 2 + index];
  if (!has_holes(var)) return 0;
  const auto found = mapped_holes_.find({var, index});
  return found == mapped_holes_.end() ? 0 : found->second;
}

std::uint64_t Store::count_between(Var var, std::int64_t first, std::int64_t last) const {
  std::uint64_t count = last - first + 1;
  if (count == 0 || !has_holes(var)) return count;
  const auto discount = [&](std::int64_t index, Mask gone) {
    count -= size_of(gone & from_bit(first - 64 * index) & to_bit(last - 64 * index));
  };
  if (network_.layouts[var].holes == Layout::Holes::Listed) {
    for (std::int64_t index = first / 64; index <= last / 64; ++index) {
      discount(index, holes(var, index));
    }
  } else {
    const auto end = mapped_holes_.upper_bound({var, last / 64});
    for (auto at = mapped_holes_.lower_bound({var, first / 64}); at != end; ++at) {
      discount(at->first.second, at->second);
    }
  }
  return count;
}

// The position is within the bounds, as it is for `last_to`.
std::int64_t Store::first_from(Var var, std::int64_t position) const {
  std::int64_t index = position / 64;
  Mask left = ~holes(var, index) & from_bit(position % 64);
  while (left == 0) left = ~holes(var, ++index);
  return 64 * index + lowest(left);
}

std::int64_t Store::last_to(Var var, std::int64_t position) const {
  std::int64_t index = position / 64;
  Mask left = ~holes(var, index) & to_bit(position % 64);
  while (left == 0) left = ~holes(var, --index);
  return 64 * index + highest(left);
}

bool Store::wide_has(Var var, std::int64_t position) const {
  return position >= wide_low(var) && position <= wide_high(var) &&
         (holes(var, position / 64) & bit(position % 64)) == 0;
}

std::int64_t Store::next(Term x, std::int64_t value) const {
  const std::int64_t from = value - x.base + 1;
  if (x.small()) {
    const Mask above = mask(x.var) & from_bit(from);
    return above == 0 ? kEnd : x.base + lowest(above);
  }
  if (from > wide_high(x.var)) return kEnd;
  return x.base + first_from(x.var, std::max(from, wide_low(x.var)));
}

Mask Store::word(Term x, std::int64_t index) const {
  if (x.small()) return mask(x.var);
  return ~holes(x.var, index) & from_bit(wide_low(x.var) - 64 * index) &
         to_bit(wide_high(x.var) - 64 * index);
}

bool Store::wide_narrow(Var var, std::int64_t low, std::int64_t high) {
  const std::int64_t old_low = wide_low(var);
  const std::int64_t old_high = wide_high(var);
  if (low <= old_low && high >= old_high) return true;
  if (low > high || low > old_high || high < old_low) return false;
  low = low > old_low ? first_from(var, low) : old_low;
  high = high < old_high ? last_to(var, high) : old_high;
  if (low > high) return false;
  const std::uint64_t size = low == high ? 1
                                         : wide_size(var) - count_between(var, old_low, low - 1) -
                                               count_between(var, high + 1, old_high);
  if (observed(var)) report_wide(var, low, high);
  const CellIndex first = network_.layouts[var].first;
  if (low != old_low) set_cell(first, low);
  if (high != old_high) set_cell(first + 1, high);
  assert(size >= 1 && size <= static_cast<std::uint64_t>(high - low + 1));
  assign(domains_[var], size_word(size));
  if (var < slot_count_ || worth_waking(old_high - old_low, high - low)) wake(var, kAll);
  work_ += 15;
  return true;
}

bool Store::wide_remove(Var var, std::int64_t position) {
  const std::int64_t low = wide_low(var), high = wide_high(var);
  if (position < low || position > high) return true;
  if (position == low) return wide_narrow(var, low + 1, high);
  if (position == high) return wide_narrow(var, low, high - 1);
  const Layout& layout = network_.layouts[var];
  assert(layout.holes != Layout::Holes::Ignored || var >= slot_count_);
  if (layout.holes == Layout::Holes::Ignored) return true;
  Mask& gone = layout.holes == Layout::Holes::Listed ? cells_[layout.first + 2 + position / 64]
                                                     : mapped_holes_[{var, position / 64}];
  if ((gone & bit(position % 64)) != 0) return true;
  assign(gone, gone | bit(position % 64));
  assign(domains_[var], size_word(wide_size(var) - 1));
  wake(var, kAll);
  if (observed(var)) report(var, position, true);
  return true;
}

bool Store::wide_remove_word(Var var, std::int64_t index, Mask gone) {
  gone &= word(positions(var), index);
  if (gone == 0) return true;
  const std::uint64_t left = wide_size(var) - size_of(gone);
  if (left == 0) return false;
  const Layout& layout = network_.layouts[var];
  if (layout.holes != Layout::Holes::Listed || observed(var)) {
    for (const int position : Bits{gone}) wide_remove(var, 64 * index + position);
    return true;
  }
  const CellIndex holes = layout.first + 2 + index;
  set_cell(holes, cells_[holes] | gone);
  const std::int64_t low = first_from(var, wide_low(var)), high = last_to(var, wide_high(var));
  if (low != wide_low(var)) set_cell(layout.first, low);
  if (high != wide_high(var)) set_cell(layout.first + 1, high);
  assign(domains_[var], size_word(left));
  wake(var, kAll);
  work_ += 15;
  return true;
}

bool Store::huge_narrow(Var var, const Integer& low, const Integer& high) {
  Bounds old{huge(var)[0], huge(var)[1]};
  if (low <= old.low && high >= old.high) return true;
  if (low > high || low > old.high || high < old.low) return false;
  Integer* now = &huge_bounds_[network_.layouts[var].first];
  now[0] = std::max(low, old.low);
  now[1] = std::min(high, old.high);
  if (now[0] == now[1]) assign(domains_[var], size_word(1));
  if (worth_waking(old.high - old.low, now[1] - now[0])) wake(var, kAll);
  huge_trail_.push_back({var, std::move(old)});
  work_ += 300;
  return true;
}

bool Store::has_exact(Term x, const Integer& value) const {
  return value >= exact_low(x) && value <= exact_high(x) && (x.huge() || has(x, value.small()));
}

bool Store::narrow_exact(Term x, const Integer& low, const Integer& high) {
  if (x.huge()) return huge_narrow(x.var, low, high);
  constexpr std::int64_t kFar = std::int64_t{2} << kMachineBits;
  return narrow(x, std::clamp(low.small(), -kFar, kFar), std::clamp(high.small(), -kFar, kFar));
}

bool Store::remove_exact(Term x, const Integer& value) {
  if (!has_exact(x, value)) return true;
  if (!x.huge()) return remove(x, value.small());
  const Bounds range = bounds(x);
  return huge_narrow(x.var, range.low + (value == range.low), range.high - (value == range.high));
}

}  // namespace pzl::backtrack
