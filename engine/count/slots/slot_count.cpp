#include "engine/count/slots/slot_count.hpp"

#include <cmath>
#include <map>

#include "engine/count/slots/front.hpp"

namespace pzl {
namespace layered {
namespace {

class SlotCount {
 public:
  SlotCount(const Plan& plan, const Options& options, std::uint64_t& states)
      : plan_(plan),
        options_(options),
        forward_(plan, options, Front::Direction::Forward),
        backward_(plan, options, Front::Direction::Backward),
        states_(states) {}

  Integer count() {
    while (gap() > 0) {
      Front& front = cheaper_front();
      if (gap() == 1 && backward_.filled() > 0) {
        return front.meet(&front == &forward_ ? backward_ : forward_);
      }
      front.advance();
      states_ += front.size();
      options_.meter().report(1 - static_cast<double>(gap()) / static_cast<double>(plan_.depths()));
      if (front.size() == 0) return 0;
      if (!pays(front)) throw GiveUp();
    }
    return forward_.layer().finish();
  }

 private:
  std::size_t gap() const { return plan_.depths() - forward_.filled() - backward_.filled(); }

  Front& cheaper_front() {
    const std::size_t end = plan_.depths() - backward_.filled();
    const bool may_go_back =
        end > plan_.first_backward_depth() && end > 1 && (gap() > 1 || backward_.filled() > 0);
    return may_go_back && backward_.successors() < forward_.successors() ? backward_ : forward_;
  }

  // A layered count whose states do not merge is only a search that needs much memory. The larger
  // the layer, the more merging it has to show, unless the two fronts are about to meet.
  bool pays(Front& front) const {
    constexpr double kFreeStates = 1 << 18;
    const auto size = static_cast<double>(front.size());
    if (size <= kFreeStates) return true;
    if (front.layer().ways_per_state() >= std::sqrt(size / kFreeStates)) return true;
    if (forward_.filled() < plan_.first_backward_depth()) return gap() <= 1;
    double to_come = 0;
    for (std::size_t depth = forward_.filled() + 1; depth < forward_.filled() + gap(); ++depth) {
      to_come += std::log2(options_.count(plan_.slot(depth)));
    }
    constexpr double kBytesPerState = 32;
    const auto memory = static_cast<double>(options_.meter().memory());
    return std::log2(size) + to_come / 2 <= std::log2(memory / kBytesPerState);
  }

  const Plan& plan_;
  const Options& options_;
  Front forward_, backward_;
  std::uint64_t& states_;
};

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

Integer count_part(const Problem& problem, const Part& part, Meter& meter, std::uint64_t& states) {
  // Each placement takes bits of its own, so many or large pieces are left to the matrix.
  constexpr std::size_t kMostPlacementsPerCell = 40;
  const Model& model = problem.model;
  if (model.placement_cells.size() > kMostPlacementsPerCell * model.cells.size()) throw GiveUp();

  meter.spend(10 * model.graph.size() + 50 * model.slot_count() +
              300 * (problem.constraints.size() + model.placement_cells.size()));
  Options options(problem, part, meter);
  if (options.impossible()) return 0;
  RuleSet rules = tracked_rules(problem, options);
  if (rules.impossible) return 0;
  const Plan plan(std::move(rules), options);
  const Integer ruled = SlotCount(plan, options, states).count();
  return ruled == 0 ? ruled : ruled * unruled_ways(plan, options);
}

}  // namespace
}  // namespace layered

CachedCount count_by_slots(const Problem& problem, const Part& part, const CacheLimits& limits) {
  layered::Meter meter(limits);
  CachedCount count;
  try {
    count.solutions = layered::count_part(problem, part, meter, count.states);
  } catch (const layered::GiveUp& reason) {
    count.wants_budget = reason.wants_budget;
  }
  count.work = meter.work();
  return count;
}

}  // namespace pzl
