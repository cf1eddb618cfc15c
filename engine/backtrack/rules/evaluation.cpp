// The rule of last resort, which serves for every operation.
#include <algorithm>

#include "base/mapped.hpp"
#include "engine/backtrack/rules/rules.hpp"
#include "engine/normal/operations.hpp"

namespace pzl::backtrack {
namespace {

class EvaluationRule final : public Propagator {
 public:
  EvaluationRule(Op op, Terms operands, std::span<const Integer> data, Term result, CellIndex first)
      : op_(op), operands_(std::move(operands)), data_(data), result_(result), first_open_(first) {}

  bool run(Store& store, std::uint32_t /*task*/) const override {
    const auto is_open = [&](Term x) { return !store.fixed(x.var); };
    const auto from = operands_.begin() + store.cell(first_open_);
    const auto open = std::find_if(from, operands_.end(), is_open);
    if (open != from) store.set_cell(first_open_, open - operands_.begin());
    if (open == operands_.end()) {
      const Integer value = evaluate(store, values(store));
      return store.narrow_exact(result_, value, value);
    }
    constexpr std::size_t kMostTried = 1 << 14;
    if (open->huge() || store.size(*open) > kMostTried / (operands_.size() + data_.size()) ||
        std::any_of(open + 1, operands_.end(), is_open)) {
      return true;
    }
    std::vector<Integer> x = values(store);
    return store.filter(*open, [&](std::int64_t value) {
      x[open - operands_.begin()] = value;
      return store.has_exact(result_, evaluate(store, x));
    });
  }

 private:
  std::vector<Integer> values(const Store& store) const {
    return mapped(operands_, [&](Term operand) { return store.exact_low(operand); });
  }

  Integer evaluate(Store& store, std::vector<Integer> x) const {
    store.spend(40 + 10 * x.size() + 2 * data_.size());
    return operations::compute<Integer>(op_, x, data_);
  }

  Op op_;
  Terms operands_;
  std::span<const Integer> data_;
  Term result_;
  CellIndex first_open_;
};

}  // namespace

void post_evaluation(Builder& builder, Op op, Terms operands, std::span<const Integer> data,
                     Term result) {
  builder.add_job(builder.make<EvaluationRule>(op, operands, data, result, builder.cells(1)),
                  Tier::Slow);
  builder.watch_each(operands, Event::Fixed);
  builder.watch(result.var, Event::Fixed);
}

}  // namespace pzl::backtrack
