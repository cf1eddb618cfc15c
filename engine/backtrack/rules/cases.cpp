// Each value of one slot needs one of a few values elsewhere.
#include <algorithm>

#include "base/lists.hpp"
#include "engine/backtrack/rules/rules.hpp"

namespace pzl::backtrack {
namespace {

class CasesRule final : public Propagator {
 public:
  explicit CasesRule(Cases cases) : cases_(std::move(cases)) {}

  bool run(Store& store, std::uint32_t /*task*/) const override {
    const auto is_open = [&](const Support& way) { return store.has(way.term, way.position); };
    const auto is_supported = [&](std::int64_t position) {
      const Needs& needs = cases_.needs[position];
      return !needs || std::ranges::any_of(*needs, is_open);
    };
    store.spend(8 * store.size(cases_.hub));
    if (!store.filter(cases_.hub, is_supported)) return false;
    const Needs& needs = cases_.needs[store.low(cases_.hub)];
    if (!store.fixed(cases_.hub.var) || !needs || std::ranges::count_if(*needs, is_open) > 1) {
      return true;
    }
    const Support& only = *std::ranges::find_if(*needs, is_open);
    return store.fix(only.term, only.position);
  }

 private:
  Cases cases_;
};

}  // namespace

void post_cases(Builder& builder, Cases cases) {
  std::vector<Var> vars{cases.hub.var};
  for (const Needs& needs : cases.needs) {
    if (!needs) continue;
    for (const Support& way : *needs) vars.push_back(way.term.var);
  }
  sort_unique(vars);
  builder.add_job(builder.make<CasesRule>(std::move(cases)), Tier::Middle);
  for (const Var var : vars) builder.watch(var);
}

}  // namespace pzl::backtrack
