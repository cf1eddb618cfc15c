#include "engine/backtrack/backtracker.hpp"

#include <mutex>

#include "engine/backtrack/compile/compile.hpp"
#include "engine/backtrack/tree_search.hpp"
#include "engine/count/slots/slot_count.hpp"

namespace pzl {
namespace backtrack {
namespace {

// It compiles when the first Search is asked for, since a cached count needs none of that.
class Backtracker final : public Engine {
 public:
  Backtracker(const Problem& problem, BacktrackOptions options)
      : problem_(problem), options_(std::move(options)) {}

  std::string name() const override { return "backtrack"; }

  std::unique_ptr<Search> make_search(std::size_t /*cache_bytes*/) const override {
    return search_with(compiled(), compiled().strategy);
  }

  BacktrackPlan plan() const {
    const Strategy strategy = compiled().strategy;
    const std::vector<Var>& slots = compiled().order.slots;
    BacktrackPlan plan{.fixed = !strategy.by_size, .why = describe(strategy)};
    plan.order.reserve(slots.size());
    for (const Var slot : slots) plan.order.emplace_back(slot);
    return plan;
  }

  CachedCount count_cached(const Part& part, const CacheLimits& limits) const override {
    return count_by_slots(problem_, part, limits);
  }

 private:
  struct Compiled {
    Network network;
    SlotOrder order;
    Strategy strategy;
  };

  const Compiled& compiled() const {
    const std::lock_guard lock(mutex_);
    if (!compiled_) compiled_ = compile();
    return *compiled_;
  }

  std::unique_ptr<Search> search_with(const Compiled& compiled, Strategy strategy) const {
    return std::make_unique<TreeSearch>(compiled.network, compiled.order, options_, strategy);
  }

  std::unique_ptr<Compiled> compile() const {
    constexpr std::size_t kMostSlotsForTrials = 5000;
    const bool propagates = options_.reasoning == Reasoning::Propagate;
    auto compiled = std::make_unique<Compiled>(Compiled{
        compile_network(problem_, options_), order_slots(problem_, options_.order), {propagates}});
    if (propagates && !options_.single_rules && options_.order.empty() &&
        problem_.model.slot_count() <= kMostSlotsForTrials) {
      compiled->strategy = choose_strategy(
          [&](Strategy strategy) { return search_with(*compiled, strategy); }, problem_.model);
    }
    return compiled;
  }

  const Problem& problem_;
  const BacktrackOptions options_;
  mutable std::mutex mutex_;
  mutable std::unique_ptr<const Compiled> compiled_;
};

}  // namespace
}  // namespace backtrack

std::unique_ptr<Engine> make_backtracker(const Problem& problem, const BacktrackOptions& options) {
  return std::make_unique<backtrack::Backtracker>(problem, options);
}

BacktrackPlan plan_backtracker(const Problem& problem, const BacktrackOptions& options) {
  return backtrack::Backtracker(problem, options).plan();
}

}  // namespace pzl
