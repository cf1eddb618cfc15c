// Givens, and other rules on one variable.
#include "engine/backtrack/rules/rules.hpp"

namespace pzl::backtrack {
namespace {

class RestrictionRule final : public Propagator {
 public:
  explicit RestrictionRule(Restrictions all) : all_(std::move(all)) {}

  bool run(Store& store, std::uint32_t /*task*/) const override {
    for (const Restrictions::Kept& kept : all_.kept) {
      store.blame(kept.reason);
      if (!store.require(kept.literal)) return false;
    }
    for (const Restrictions::Range& range : all_.ranges) {
      store.blame(range.reason);
      const Bounds& bounds = range.bounds;
      if (range.inside ? !store.narrow_exact(range.term, bounds.low, bounds.high)
                       : !cut(store, range.term, bounds.low.small(), bounds.high.small())) {
        return false;
      }
    }
    return true;
  }

 private:
  static bool cut(Store& store, Term x, std::int64_t first, std::int64_t last) {
    if (first <= store.low(x)) return store.narrow(x, last + 1, store.high(x));
    if (last >= store.high(x)) return store.narrow(x, store.low(x), first - 1);
    for (std::int64_t value = first; value <= last; ++value) store.remove(x, value);
    return true;
  }

  Restrictions all_;
};

}  // namespace

std::unique_ptr<Propagator> restriction_rule(Restrictions restrictions) {
  return std::make_unique<RestrictionRule>(std::move(restrictions));
}

}  // namespace pzl::backtrack
