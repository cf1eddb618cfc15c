// The greatest or the least of some terms.
#include "engine/backtrack/rules/equality.hpp"
#include "engine/backtrack/rules/rules.hpp"

namespace pzl::backtrack {
namespace {

// Written for the greatest. For the least, it sees every range in a mirror.
class ExtremeRule final : public Propagator {
 public:
  ExtremeRule(Op op, Terms operands, Term result)
      : mirrored_(op == Op::Min), operands_(std::move(operands)), result_(result) {}

  static Bounds reach(Op op, std::span<const Bounds> operands) {
    return bounds_of(op, operands, {});
  }

  bool run(Store& store, std::uint32_t /*task*/) const override {
    store.spend(25 * operands_.size());
    Bounds all = seen(store.bounds(operands_[0]));
    for (const Term x : operands_) {
      const Bounds range = seen(store.bounds(x));
      all = {std::max(all.low, range.low), std::max(all.high, range.high)};
    }
    if (!narrow(store, result_, all)) return false;
    const Integer ceiling = seen(store.bounds(result_)).high;
    const Term* contender = nullptr;
    std::size_t contenders = 0;
    for (const Term& x : operands_) {
      if (!narrow(store, x, {seen(store.bounds(x)).low, ceiling})) return false;
      if (!may_equal(store, x, result_)) continue;
      contender = &x;
      ++contenders;
    }
    return contenders > 1 || (contender != nullptr && make_equal(store, *contender, result_));
  }

 private:
  Bounds seen(const Bounds& range) const {
    return mirrored_ ? Bounds{-range.high, -range.low} : range;
  }

  bool narrow(Store& store, Term x, const Bounds& to) const {
    const Bounds range = seen(to);
    return store.narrow_exact(x, range.low, range.high);
  }

  bool mirrored_;
  Terms operands_;
  Term result_;
};

}  // namespace

Term extreme_of(Builder& builder, Op op, Terms operands) {
  return folded<ExtremeRule>(builder, op, std::move(operands));
}

}  // namespace pzl::backtrack
