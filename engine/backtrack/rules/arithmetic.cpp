// Quotients, powers and the like. Forwards, the result lies within the operation's bounds.
// Backwards, bisection finds how much of each end of an operand would put it out of reach.
#include <algorithm>
#include <cassert>

#include "base/mapped.hpp"
#include "engine/backtrack/rules/rules.hpp"
#include "engine/normal/operations.hpp"

namespace pzl::backtrack {
namespace {

class ArithmeticRule final : public Propagator {
 public:
  ArithmeticRule(Op op, Terms operands, Term result)
      : op_(op), operands_(std::move(operands)), result_(result) {}

  bool run(Store& store, std::uint32_t /*task*/) const override {
    const std::vector<Bounds> x =
        mapped(operands_, [&](Term operand) { return store.bounds(operand); });
    const Bounds reach = outcome(store, x);
    if (!store.narrow_exact(result_, reach.low, reach.high)) return false;
    for (std::size_t at = 0; at < x.size(); ++at) {
      if (x[at].low == x[at].high) continue;
      const Integer low = first_hopeful(store, x, at, x[at].low, x[at].high);
      const Integer high = first_hopeful(store, x, at, x[at].high, x[at].low);
      if (!store.narrow_exact(operands_[at], low, high)) return false;
    }
    return true;
  }

 private:
  Bounds outcome(Store& store, const std::vector<Bounds>& x) const {
    store.spend(result_.huge() ? 1000 : 80);
    if (std::ranges::any_of(x, [](const Bounds& range) { return range.low != range.high; })) {
      return bounds_of(op_, x, {});
    }
    std::vector<Integer> values = mapped(x, &Bounds::low);
    const Integer value = operations::compute<Integer>(op_, values, {});
    return {value, value};
  }

  // Going from one end of an operand towards the other, the first value that is not ruled out.
  Integer first_hopeful(Store& store, std::vector<Bounds> x, std::size_t at, const Integer& end,
                        Integer hopeful) const {
    constexpr int kMostHalvings = 64;
    const Bounds wanted = store.bounds(result_);
    const auto hopeless_up_to = [&](const Integer& value) {
      x[at] = {std::min(end, value), std::max(end, value)};
      const Bounds reach = outcome(store, x);
      return reach.high < wanted.low || reach.low > wanted.high;
    };
    if (!hopeless_up_to(end)) return end;
    Integer hopeless = end;
    for (int step = 0; step < kMostHalvings && abs(hopeful - hopeless) > 1; ++step) {
      const Integer middle = floor_div(hopeless + hopeful, 2);
      (hopeless_up_to(middle) ? hopeless : hopeful) = middle;
    }
    return hopeless + (hopeful - hopeless).sign();
  }

  Op op_;
  Terms operands_;
  Term result_;
};

}  // namespace

void post_arithmetic(Builder& builder, Op op, Terms operands, Term result) {
  builder.add_job(builder.make<ArithmeticRule>(op, operands, result), Tier::Slow);
  builder.watch_each(operands);
  builder.watch(result.var);
}

Term remainder_of(Builder& builder, Term dividend, Term divisor) {
  const Bounds a = builder.bounds(dividend);
  const Bounds b = builder.bounds(divisor);
  assert(b.low > 0);
  const Term quotient =
      builder.variable(std::min(floor_div(a.low, b.low), floor_div(a.low, b.high)),
                       std::max(floor_div(a.high, b.low), floor_div(a.high, b.high)));
  const Term rest = builder.variable(0, b.high - 1);
  const Addend whole = b.low == b.high ? Addend{quotient, b.low}
                                       : Addend{product_of(builder, {quotient, divisor}), 1};
  post_sum(builder, {whole, {rest, 1}, {dividend, -1}}, 0, 0);
  post_sum(builder, {{divisor, 1}, {rest, -1}}, 1, b.high);
  // Those rules settle the rest only together, and a small change to a vast range wakes none of
  // them.
  if (b.low != b.high && b.high >= Store::kVastRange / 2) {
    post_evaluation(builder, Op::Modulo, {dividend, divisor}, {}, rest);
  }
  return rest;
}

}  // namespace pzl::backtrack
