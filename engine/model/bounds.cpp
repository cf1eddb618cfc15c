#include "engine/model/bounds.hpp"

#include <algorithm>

#include "base/mapped.hpp"
#include "base/refusal.hpp"
#include "engine/model/meaning.hpp"
#include "engine/model/tour.hpp"

namespace pzl {
namespace {

using Ranges = std::span<const Bounds>;

// 2 ** 33219 < 10 ** 10000 < 2 ** 33220.
constexpr std::size_t kBitsSurelyAllowed = 33'219;

[[noreturn]] void refuse_size() {
  throw Refusal("this can reach more than 10,000 digits, the limit for an integer");
}

const Bounds& checked(const Bounds& range) {
  for (const Integer* end : {&range.low, &range.high}) {
    if (end->bits() > kBitsSurelyAllowed && abs(*end) >= power(10, Graph::kMostDigits)) {
      refuse_size();
    }
  }
  return range;
}

Integer magnitude(const Bounds& x) { return std::max(abs(x.low), abs(x.high)); }
Bounds hull(const Bounds& a, const Bounds& b) {
  return {std::min(a.low, b.low), std::max(a.high, b.high)};
}
Bounds plus(const Bounds& a, const Bounds& b) { return {a.low + b.low, a.high + b.high}; }
Bounds scaled(const Bounds& x, const Integer& by) {
  return by < 0 ? Bounds{x.high * by, x.low * by} : Bounds{x.low * by, x.high * by};
}
Bounds verdict(bool surely, bool possibly) { return {surely, possibly}; }

Bounds digits_bounds(Ranges x, const Integer& base) {
  if (x.size() <= 1) return x.empty() ? Bounds{} : x[0];
  const std::size_t half = x.size() / 2;
  return plus(scaled(digits_bounds(x.first(half), base), power(base, x.size() - half)),
              digits_bounds(x.subspan(half), base));
}

Bounds quotient_bounds(const Bounds& a, const Bounds& b) {
  if (b.low <= 0 && b.high >= 0) {
    return {a.low >= 0 && b.low == 0 ? 0 : -magnitude(a), magnitude(a)};
  }
  const auto [low, high] = std::minmax({floor_div(a.low, b.low), floor_div(a.low, b.high),
                                        floor_div(a.high, b.low), floor_div(a.high, b.high)});
  return {low, high};
}

Bounds remainder_bounds(const Bounds& a, const Bounds& b) {
  const Integer high = std::max<Integer>(0, b.high - 1);
  return {std::min<Integer>(0, b.low + 1), a.low >= 0 ? std::min(high, a.high) : high};
}

Bounds power_bounds(const Bounds& base, const Bounds& exponent) {
  if (exponent.high < 0) return {};
  const Integer largest = magnitude(base);
  if (largest > 1 && exponent.high * (largest.bits() - 1) > kBitsSurelyAllowed + 1) refuse_size();
  const Integer high = largest > 1 ? power(largest, exponent.high.small()) : 1;
  if (base.low >= 1 && exponent.low >= 0) return {power(base.low, exponent.low.small()), high};
  const bool even = exponent.low == exponent.high && floor_mod(exponent.low, 2) == 0;
  return {base.low >= 0 || even ? 0 : -high, high};
}

Bounds element_bounds(const Bounds& index, Ranges items) {
  const std::int64_t first = std::max<std::int64_t>(index.low.small(), 0);
  const std::int64_t last = std::min<std::int64_t>(index.high.small(), std::ssize(items) - 1);
  Bounds all = index.low < 0 || index.high > last ? Bounds{} : items[first];
  for (std::int64_t at = first; at <= last; ++at) all = hull(all, items[at]);
  return all;
}

template <class Join>
Bounds joined(Ranges x, Join join) {
  Bounds all = x[0];
  for (const Bounds& next : x.subspan(1)) all = checked(join(all, next));
  return all;
}

// For an operation that only rises, or only falls, as edges are added.
Bounds at_both_ends(Op op, Ranges x, std::span<const Integer> d) {
  const Integer fewest = meaning(op, mapped(x, &Bounds::low), d);
  const Integer most = meaning(op, mapped(x, &Bounds::high), d);
  return {std::min(fewest, most), std::max(fewest, most)};
}

Bounds unchecked_bounds(Op op, Ranges x, std::span<const Integer> d) {
  switch (op) {
    case Op::Sum: {
      Bounds sum{d.back(), d.back()};
      for (std::size_t at = 0; at < x.size(); ++at) sum = plus(sum, scaled(x[at], d[at]));
      return sum;
    }
    case Op::Digits:
      return digits_bounds(x, d[0]);
    case Op::Product:
      if (x.empty()) return {1, 1};
      if (std::ranges::any_of(x, [](const Bounds& b) { return magnitude(b) == 0; })) return {};
      return joined(x, [](const Bounds& a, const Bounds& b) {
        return hull(scaled(a, b.low), scaled(a, b.high));
      });
    case Op::Divide:
      return quotient_bounds(x[0], x[1]);
    case Op::Modulo:
      return remainder_bounds(x[0], x[1]);
    case Op::Power:
      return power_bounds(x[0], x[1]);
    case Op::Abs:
      return {std::max({Integer(0), x[0].low, -x[0].high}), magnitude(x[0])};
    case Op::Min:
      return joined(x, [](const Bounds& a, const Bounds& b) {
        return Bounds{std::min(a.low, b.low), std::min(a.high, b.high)};
      });
    case Op::Max:
      return joined(x, [](const Bounds& a, const Bounds& b) {
        return Bounds{std::max(a.low, b.low), std::max(a.high, b.high)};
      });
    case Op::If:
      return hull(x[1], x[2]);
    case Op::Element:
      return element_bounds(x[0], x.subspan(1));
    case Op::Index:
      return {0, x.size() - 1};
    case Op::Equal:
      return verdict(false, x[0].low <= x[1].high && x[1].low <= x[0].high);
    case Op::AtMost:
      return verdict(x[0].high <= x[1].low, x[0].low <= x[1].high);
    case Op::And:
      return verdict(false, std::ranges::none_of(x, [](const Bounds& b) { return b.high == 0; }));
    case Op::Or:
      return verdict(std::ranges::any_of(x, [](const Bounds& b) { return b.low == 1; }), true);
    case Op::Divides:
      return verdict(x[0].low == x[0].high && abs(x[0].low) == 1, true);
    case Op::Table:
      return verdict(false, !d.empty());
    case Op::Distinct:
    case Op::Connected:
    case Op::Agree:
    case Op::Linked:
      return verdict(x.size() <= 1, true);
    case Op::Closed:
      return verdict(x.size() <= 2, true);
    case Op::Acyclic:
    case Op::Reach:
      return at_both_ends(op, x, d);
    case Op::Tour:
      return verdict(false, !stray_entry(x) && short_loop(x).empty());
    case Op::Not:
    case Op::Prime:
    case Op::Runs:
      return verdict(false, true);
    case Op::Constant:
    case Op::Unknown:
    case Op::Owner:
    case Op::Area:
    case Op::Together:
    case Op::Taken:
      break;
  }
  std::abort();
}

}  // namespace

Bounds bounds_of(Op op, Ranges x, std::span<const Integer> d) {
  // A number of any length may be read for its remainder, and for nothing else.
  if (op != Op::Divides && op != Op::Modulo) std::ranges::for_each(x, checked);
  Bounds range = unchecked_bounds(op, x, d);
  if (std::ranges::all_of(x, [](const Bounds& b) { return b.low == b.high; })) {
    range.low = range.high = meaning(op, mapped(x, &Bounds::low), d);
  }
  return op == Op::Digits ? range : checked(range);
}

}  // namespace pzl
