// Givens, and other rules on one variable.
#include "engine/backtrack/rules/rules.hpp"

#include "base/ambient_stop.hpp"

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
    for (std::int64_t value = first; value <= last; ++value) {
      AmbientStop::poll(value);
      store.remove(x, value);
    }
    return true;
  }

  Restrictions all_;
};

class GapRule final : public Propagator {
 public:
  GapRule(Term x, std::int64_t first, std::int64_t last) : x_(x), first_(first), last_(last) {}

  bool run(Store& store, std::uint32_t /*task*/) const override {
    const std::int64_t low = store.low(x_), high = store.high(x_);
    const auto is_inside = [&](std::int64_t value) { return value >= first_ && value <= last_; };
    return store.narrow(x_, is_inside(low) ? last_ + 1 : low, is_inside(high) ? first_ - 1 : high);
  }

 private:
  Term x_;
  std::int64_t first_, last_;
};

}  // namespace

void post_gap(Builder& builder, Term x, std::int64_t first, std::int64_t last) {
  builder.add_job(builder.make<GapRule>(x, first, last), Tier::Quick);
  builder.watch(x.var);
}

std::unique_ptr<Propagator> restriction_rule(Restrictions restrictions) {
  return std::make_unique<RestrictionRule>(std::move(restrictions));
}

}  // namespace pzl::backtrack
