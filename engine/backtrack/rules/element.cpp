// `a[x]`, and `a if c else b`: an index stays while its entry may equal the result.
#include <algorithm>

#include "engine/backtrack/rules/equality.hpp"
#include "engine/backtrack/rules/rules.hpp"

namespace pzl::backtrack {
namespace {

class ElementRule final : public Propagator {
 public:
  ElementRule(Term index, Terms entries, Term result, Term zero)
      : index_(index),
        result_(result),
        zero_(zero),
        entries_(std::move(entries)),
        small_(index.small() && result.small() && std::ranges::all_of(entries_, &Term::small)) {}

  bool run(Store& store, std::uint32_t /*task*/) const override {
    if (store.fixed(index_.var)) {
      return make_equal(store, entry(store.exact_low(index_).small()), result_);
    }
    return small_ ? run_small(store) : run_wide(store);
  }

 private:
  Term entry(std::int64_t at) const {
    return at >= 0 && at < std::ssize(entries_) ? entries_[at] : zero_;
  }

  bool run_small(Store& store) const {
    const Mask wanted = store.mask(result_.var);
    Mask indices = 0, offered = 0;
    for (const int position : Bits{store.mask(index_.var)}) {
      const Mask values = mask_from(store, entry(index_.base + position), result_.base) & wanted;
      indices |= Mask{values != 0} << position;
      offered |= values;
      store.spend(3);
    }
    return store.keep(index_.var, indices) && store.keep(result_.var, offered);
  }

  bool run_wide(Store& store) const {
    const std::int64_t last = std::ssize(entries_) - 1;
    if (!may_equal(store, zero_, result_) && !store.narrow_exact(index_, 0, last)) return false;
    const Bounds indices = store.bounds(index_);
    std::optional<Bounds> offered;
    if (indices.low < 0 || indices.high > last) offered.emplace();
    const std::int64_t end = std::min(indices.high.small(), last);
    for (std::int64_t at = std::max<std::int64_t>(indices.low.small(), 0); at <= end; ++at) {
      store.spend(3);
      if (!index_.huge() && !store.has(index_, at)) continue;
      store.spend(20);
      if (may_equal(store, entries_[at], result_)) {
        const Bounds range = store.bounds(entries_[at]);
        offered = !offered ? range
                           : Bounds{std::min(offered->low, range.low),
                                    std::max(offered->high, range.high)};
      } else if (!store.remove_exact(index_, at)) {
        return false;
      }
    }
    return offered && store.narrow_exact(result_, offered->low, offered->high);
  }

  Term index_, result_, zero_;
  Terms entries_;
  bool small_;
};

}  // namespace

void post_element(Builder& builder, Term index, const Terms& entries, Term result) {
  builder.add_job(builder.make<ElementRule>(index, entries, result, builder.constant(0)),
                  entries.size() <= kLongestRule ? Tier::Middle : Tier::Slow);
  builder.watch(index.var);
  builder.watch(result.var);
  // Most of these rules look for one value, and the entries' other values are nothing to them.
  const Bounds wanted = builder.bounds(result);
  for (const Term x : entries) {
    const bool masked = x.small() && result.small() && wanted.low == wanted.high;
    builder.watch(x.var, Event::Changed, masked ? shifted(1, wanted.low.small() - x.base) : kAll);
  }
}

}  // namespace pzl::backtrack
