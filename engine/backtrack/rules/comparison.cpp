// `a == b` and `a <= b` as truth values inside a larger rule.
#include "engine/backtrack/rules/equality.hpp"
#include "engine/backtrack/rules/rules.hpp"

namespace pzl::backtrack {
namespace {

class EqualsRule final : public Propagator {
 public:
  EqualsRule(Term a, Term b, Literal holds) : a_(a), b_(b), holds_(holds) {}

  bool run(Store& store, std::uint32_t /*task*/) const override {
    store.spend(5);
    if (store.is_true(holds_)) return make_equal(store, a_, b_);
    if (store.is_false(holds_)) return make_unequal(store, a_, b_);
    if (!may_equal(store, a_, b_)) return store.require(!holds_);
    return !surely_equal(store, a_, b_) || store.require(holds_);
  }

 private:
  Term a_, b_;
  Literal holds_;
};

class AtMostRule final : public Propagator {
 public:
  AtMostRule(Term a, Term b, Literal holds) : a_(a), b_(b), holds_(holds) {}

  bool run(Store& store, std::uint32_t /*task*/) const override {
    store.spend(15);
    const Bounds a = store.bounds(a_);
    const Bounds b = store.bounds(b_);
    if (a.high <= b.low) return store.require(holds_);
    if (a.low > b.high) return store.require(!holds_);
    if (store.is_true(holds_)) {
      return store.narrow_exact(a_, a.low, b.high) && store.narrow_exact(b_, a.low, b.high);
    }
    return !store.is_false(holds_) ||
           (store.narrow_exact(a_, b.low + 1, a.high) && store.narrow_exact(b_, b.low, a.high - 1));
  }

 private:
  Term a_, b_;
  Literal holds_;
};

template <class Rule>
Literal compared(Builder& builder, Term a, Term b) {
  const Literal holds = builder.new_truth();
  builder.add_job(builder.make<Rule>(a, b, holds), Tier::Quick);
  for (const Var var : {a.var, b.var, holds.var}) builder.watch(var);
  return holds;
}

}  // namespace

Literal equals(Builder& builder, Term a, Term b) {
  const Bounds other = builder.bounds(b);
  if (a.small() && !b.huge() && other.low == other.high) {
    return {a.var, shifted(1, other.low.small() - a.base)};
  }
  return compared<EqualsRule>(builder, a, b);
}

Literal at_most(Builder& builder, Term a, Term b) {
  const Literal holds = compared<AtMostRule>(builder, a, b);
  if (!a.small() && !b.small()) builder.add_ordering(holds.var);
  return holds;
}

}  // namespace pzl::backtrack
