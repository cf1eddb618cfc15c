#include "engine/count/slots/slot_count.hpp"

#include <cmath>
#include <map>

#include "engine/count/slots/front.hpp"

namespace pzl {
namespace layered {
namespace {

// The ways to fill the slots that no rule reads.
Integer unruled_ways(const Plan& plan, const Options& options) {
  std::map<std::size_t, std::uint64_t> slots_by_options;
  for (SlotId slot(0); slot < options.model().slot_count(); ++slot.index) {
    if (!plan.fills(slot)) ++slots_by_options[options.count(slot)];
  }
  MatrixProduct product(options.meter());
  for (const auto& [count, slots] : slots_by_options) {
    product.append({.entries = {power(count, slots)}});
  }
  return product.finish();
}

class Fronts {
 public:
  Fronts(RuleSet rules, const Options& options)
      : plan_(std::move(rules), options),
        options_(options),
        forward_(plan_, options, Front::Direction::Forward),
        backward_(plan_, options, Front::Direction::Backward) {}

  const Plan& plan() const { return plan_; }
  std::size_t gap() const { return plan_.depths() - forward_.filled() - backward_.filled(); }
  // The one that moved last, and the one to move next.
  Front& latest() const { return *latest_; }
  Front& next() const { return *next_; }

  // Fills one slot, and gives the count once that is known.
  std::optional<Integer> advance() {
    if (gap() == 0) return forward_.layer().finish();
    latest_ = next_;
    if (gap() == 1 && backward_.filled() > 0) {
      return latest_->meet(latest_ == &forward_ ? backward_ : forward_);
    }
    latest_->advance();
    if (latest_->size() == 0) return 0;
    if (gap() == 0) return forward_.layer().finish();
    next_ = &cheaper();
    return std::nullopt;
  }

  // Whether they will meet within the memory, even if no states merge.
  bool will_meet() const {
    if (forward_.filled() < plan_.first_backward_depth()) return gap() <= 1;
    double to_come = 0;
    for (std::size_t depth = forward_.filled() + 1; depth < forward_.filled() + gap(); ++depth) {
      to_come += std::log2(options_.count(plan_.slot(depth)));
      if (to_come > 128) return false;
    }
    constexpr double kBytesPerState = 32;
    const auto memory = static_cast<double>(options_.meter().memory());
    return std::log2(latest_->size()) + to_come / 2 <= std::log2(memory / kBytesPerState);
  }

 private:
  Front& cheaper() {
    const std::size_t end = plan_.depths() - backward_.filled();
    const bool may_go_back =
        end > plan_.first_backward_depth() && end > 1 && (gap() > 1 || backward_.filled() > 0);
    return may_go_back && backward_.successors() < forward_.successors() ? backward_ : forward_;
  }

  const Plan plan_;
  const Options& options_;
  Front forward_, backward_;
  Front* next_ = &cheaper();
  Front* latest_ = next_;
};

class SlotCounter final : public Counter {
 public:
  SlotCounter(const Problem& problem, const Part& part, const CountLimits& limits)
      : problem_(problem), part_(part), meter_(limits) {}

  CountProgress step() override {
    CountProgress progress;
    try {
      fronts_ ? advance(progress) : prepare(progress);
    } catch (const GiveUp& reason) {
      progress.state = reason.wants_budget ? CountState::OverBudget : CountState::GaveUp;
    }
    progress.work = meter_.work();
    progress.bytes = meter_.held();
    return progress;
  }

  double ways_per_state() override {
    return fronts_->will_meet() ? HUGE_VAL : fronts_->latest().layer().ways_per_state();
  }

 private:
  void prepare(CountProgress& progress) {
    const Model& model = problem_.model;
    if (has_too_many_placements(model)) throw GiveUp();
    meter_.spend(10 * model.graph.size() + 50 * model.slot_count() +
                 300 * (problem_.constraints.size() + model.placement_cells.size()));
    options_ = std::make_unique<Options>(problem_, part_, meter_);
    if (!options_->impossible()) {
      RuleSet rules = tracked_rules(problem_, *options_);
      if (!rules.impossible) fronts_ = std::make_unique<Fronts>(std::move(rules), *options_);
    }
    if (!fronts_) progress.state = CountState::Finished;
  }

  void advance(CountProgress& progress) {
    const Work before = meter_.work();
    const std::size_t parents = fronts_->next().size();
    if (const std::optional<Integer> ruled = fronts_->advance()) {
      progress.state = CountState::Finished;
      if (*ruled != 0) progress.solutions = *ruled * unruled_ways(fronts_->plan(), *options_);
      return;
    }
    progress.states = fronts_->latest().size();
    progress.slices = fronts_->latest().layer().states().tables().size();
    progress.expect(meter_.work() - before, parents, fronts_->next().size(), fronts_->gap());
    progress.share =
        1 - static_cast<double>(fronts_->gap()) / static_cast<double>(fronts_->plan().depths());
  }

  const Problem& problem_;
  const Part& part_;
  Meter meter_;
  std::unique_ptr<Options> options_;
  std::unique_ptr<Fronts> fronts_;
};

}  // namespace
}  // namespace layered

std::unique_ptr<Counter> make_slot_counter(const Problem& problem, const Part& part,
                                           const CountLimits& limits) {
  return std::make_unique<layered::SlotCounter>(problem, part, limits);
}

}  // namespace pzl
