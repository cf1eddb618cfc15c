// Ties an unknown with scattered or huge values, whose variable is an index, to its value.
#include <algorithm>

#include "engine/backtrack/rules/rules.hpp"

namespace pzl::backtrack {
namespace {

class ListedValueRule final : public Propagator {
 public:
  ListedValueRule(Term index, std::span<const Integer> values, Term result)
      : index_(index), result_(result), values_(values) {}

  bool run(Store& store, std::uint32_t /*task*/) const override {
    const Bounds range = store.bounds(result_);
    const auto first = std::lower_bound(values_.begin(), values_.end(), range.low);
    const auto end = std::upper_bound(first, values_.end(), range.high);
    store.spend(60);
    if (!store.narrow(index_, first - values_.begin(), end - values_.begin() - 1)) return false;
    const auto offered = [&](std::int64_t at) { return store.has_exact(result_, values_[at]); };
    if (store.size(index_) <= 64 && !store.filter(index_, offered)) return false;
    return store.narrow_exact(result_, values_[store.low(index_)], values_[store.high(index_)]);
  }

 private:
  Term index_, result_;
  std::span<const Integer> values_;
};

}  // namespace

void post_listed_value(Builder& builder, Term index, std::span<const Integer> values, Term result) {
  builder.add_job(builder.make<ListedValueRule>(index, values, result), Tier::Quick);
  builder.watch(index.var);
  builder.watch(result.var);
}

}  // namespace pzl::backtrack
