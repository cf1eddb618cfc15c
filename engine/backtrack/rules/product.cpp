// Products: by bounds, and by what divides the result once that is known.

#include "engine/backtrack/rules/rules.hpp"

namespace pzl::backtrack {
namespace {

Bounds times(const Bounds& a, const Bounds& b) {
  if (a.low.sign() >= 0 && b.low.sign() >= 0) return {a.low * b.low, a.high * b.high};
  const auto [low, high] =
      std::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
  return {low, high};
}

bool spans_zero(const Bounds& range) { return range.low.sign() <= 0 && range.high.sign() >= 0; }

// The whole numbers that give a value of `all` when multiplied by one of `by`. Zero is not in both.
Bounds cofactors(const Bounds& all, Bounds by) {
  if (by.low == 0) by.low = 1;
  if (by.high == 0) by.high = -1;
  if (by.low.sign() != by.high.sign()) {
    const Integer most = std::max(abs(all.low), abs(all.high));
    return {-most, most};
  }
  if (by.low.sign() < 0) return cofactors({-all.high, -all.low}, {-by.high, -by.low});
  return {ceil_div(all.low, all.low.sign() < 0 ? by.low : by.high),
          floor_div(all.high, all.high.sign() < 0 ? by.high : by.low)};
}

class ProductRule final : public Propagator {
 public:
  ProductRule(Op /*op*/, Terms factors, Term result)
      : factors_(std::move(factors)), result_(result) {}

  static Bounds reach(Op /*op*/, std::span<const Bounds> factors) {
    Bounds all{1, 1};
    for (const Bounds& factor : factors) all = times(all, factor);
    return all;
  }

  bool run(Store& store, std::uint32_t /*task*/) const override {
    store.spend(factors_.size() * (result_.huge() ? 1000 : 60));
    std::vector<Bounds> after(factors_.size() + 1, {1, 1});
    for (std::size_t at = factors_.size(); at-- > 0;) {
      after[at] = times(store.bounds(factors_[at]), after[at + 1]);
    }
    if (!store.narrow_exact(result_, after[0].low, after[0].high)) return false;
    const Bounds all = store.bounds(result_);
    Bounds before{1, 1};
    for (std::size_t at = 0; at < factors_.size(); ++at) {
      const Term x = factors_[at];
      if (!store.fixed(x.var) && !narrow(store, x, all, times(before, after[at + 1]))) return false;
      before = times(before, store.bounds(x));
    }
    return all.low != all.high || all.low == 0 || keep_divisors(store, all.low);
  }

 private:
  static bool narrow(Store& store, Term x, const Bounds& all, const Bounds& others) {
    if (spans_zero(all) && spans_zero(others)) return true;
    if (!spans_zero(all) && !store.remove_exact(x, 0)) return false;
    const Bounds range = cofactors(all, others);
    return store.narrow_exact(x, range.low, range.high);
  }

  bool keep_divisors(Store& store, Integer rest) const {
    constexpr std::uint64_t kMostTried = 256;
    const auto divides = [&](const Integer& n) { return n != 0 && floor_mod(rest, n) == 0; };
    Terms open;
    for (const Term x : factors_) {
      if (store.fixed(x.var)) {
        if (!divides(store.exact_low(x))) return false;
        rest = floor_div(rest, store.exact_low(x));
      } else if (!x.huge() && store.size(x) <= kMostTried) {
        open.push_back(x);
        store.spend(15 * store.size(x));
      }
    }
    return std::ranges::all_of(open, [&](Term x) { return store.filter(x, divides); });
  }

  Terms factors_;
  Term result_;
};

}  // namespace

Term product_of(Builder& builder, Terms factors) {
  return folded<ProductRule>(builder, Op::Product, std::move(factors));
}

}  // namespace pzl::backtrack
