#include "engine/sat/domains.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/normal/linear.hpp"
#include "engine/normal/presolve.hpp"

namespace pzl::sat {
namespace {

Live live_of(std::vector<SlotValue> values) {
  const auto size = static_cast<SlotValue>(values.size());
  if (size == 0) return {};
  if (values.back() != kBare && values.back() - values[0] + 1 == size)
    return {values[0], values[0] + size};
  return {0, size, std::make_shared<const std::vector<SlotValue>>(std::move(values))};
}

class OwnRules final : public Tabulator {
 public:
  OwnRules(const Model& model, const Domains& domains, const Stop& stop, Work& work)
      : Tabulator(model), domains_(domains), stop_(stop), work_(work) {}

  std::vector<SlotValue> values(SlotId slot) const override { return domains_[slot].values(); }
  void spend(std::uint64_t work) override {
    stop_.throw_if_requested();
    work_ += work;
  }

 private:
  const Domains& domains_;
  const Stop& stop_;
  Work& work_;
};

// How many of its live values are below this index in the unknown's domain.
SlotValue live_below(const Live& live, SlotValue value) {
  if (!live.list) return std::clamp(value, live.first, live.end) - live.first;
  const auto first = live.list->begin() + live.first;
  return static_cast<SlotValue>(std::lower_bound(first, live.list->begin() + live.end, value) -
                                first);
}

}  // namespace

std::vector<SlotValue> Live::values() const {
  std::vector<SlotValue> all(size());
  for (std::size_t at = 0; at < all.size(); ++at) all[at] = (*this)[at];
  return all;
}

std::size_t Live::index_of(SlotValue value) const {
  const std::size_t at = live_below(*this, value);
  return at < size() && (*this)[at] == value ? at : size();
}

Domains whole_domains(const Model& model) {
  Domains domains = mapped(model.unknowns, [&](DomainId id) {
    return Live{0, static_cast<SlotValue>(model.domains[id].values.size())};
  });
  if (!model.has_pieces()) return domains;
  for (std::vector<SlotValue>& values : cover_values(model))
    domains.push_back(live_of(std::move(values)));
  return domains;
}

Narrower::Narrower(const Problem& problem, const Stop& stop, Work& work)
    : problem_(problem),
      model_(problem.model),
      stop_(stop),
      work_(work),
      own_(whole_domains(model_)),
      task_sets_(disjoint_tasks(problem, stop)) {
  OwnRules rules(model_, own_, stop, work);
  // Making gaps in a vast domain would force it to be listed, so there the rules stay.
  std::vector<bool> keeps_rules(own_.size());
  const auto keep = [&](SlotId slot, const std::vector<SlotValue>& kept) {
    keeps_rules[slot] = model_.is_unknown(slot) && kept.size() > kMostListed;
    own_[slot] = keeps_rules[slot] ? Live{kept.front(), kept.back() + 1} : live_of(kept);
  };
  others_ = apply_one_slot_rules(problem, rules, keep);
  for (std::uint32_t index = 0; index < problem.constraints.size(); ++index) {
    const SlotId slot = sole_slot_of(problem.constraints[index].terms, rules.sole_slots());
    if (slot < keeps_rules.size() && keeps_rules[slot]) others_.push_back(index);
  }
}

// Sums that must hold if the cost is at most so much.
std::vector<Constraint> Narrower::cost_sums(const Integer& most_cost) const {
  const Graph& graph = model_.graph;
  std::vector<Constraint> sums;
  std::int64_t budget = 1'000'000;
  const auto add = [&](WeightedNode term, const Integer& most) {
    std::optional<LinearForm> form = linear_form(graph, {std::move(term)}, 0, budget);
    if (!form) return;
    sums.push_back({.kind = Constraint::Kind::Sum,
                    .terms = form->terms,
                    .weights = form->weights,
                    .low = -largest_sum(graph, form->terms, form->weights),
                    .high = most - form->offset});
  };
  add({model_.objective->cost, 1}, most_cost);
  if (sums.empty() || sums[0].terms.size() != 1) return sums;
  const Constraint whole = sums[0];
  if (graph.op(whole.terms[0]) != (whole.weights[0] > 0 ? Op::Max : Op::Min)) return sums;
  for (const NodeId each : graph.operands(whole.terms[0]))
    add({each, whole.weights[0]}, whole.high);
  return sums;
}

// Narrows the bounds of the unknowns in a sum. Returns whether it can still hold.
bool Narrower::tighten(const Constraint& sum, std::vector<Bounds>& bounds, bool& changed) {
  constexpr Work kWorkPerTerm = 40;
  const Graph& graph = model_.graph;
  work_ += kWorkPerTerm * sum.terms.size();
  const auto bounds_at = [&](std::size_t at) {
    const NodeId term = sum.terms[at];
    return graph.op(term) == Op::Unknown ? &bounds[leaf_slot(model_, term)] : nullptr;
  };
  // How far the sum may rise from its least, and fall from its most.
  Integer rise = sum.high, fall = -sum.low;
  for (std::size_t at = 0; at < sum.terms.size(); ++at) {
    const Bounds* own = bounds_at(at);
    const Integer& low = own ? own->low : graph.low(sum.terms[at]);
    const Integer& high = own ? own->high : graph.high(sum.terms[at]);
    const Integer& weight = sum.weights[at];
    rise -= weight * (weight > 0 ? low : high);
    fall += weight * (weight > 0 ? high : low);
  }
  if (rise < 0 || fall < 0) return false;
  for (std::size_t at = 0; at < sum.terms.size(); ++at) {
    Bounds* own = bounds_at(at);
    const Integer& weight = sum.weights[at];
    if (!own || abs(weight) * (own->high - own->low) <= std::min(rise, fall)) continue;
    *own = {std::max(own->low, own->high - floor_div(weight > 0 ? fall : rise, abs(weight))),
            std::min(own->high, own->low + floor_div(weight > 0 ? rise : fall, abs(weight)))};
    if (own->low > own->high) return false;
    changed = true;
  }
  return true;
}

std::optional<Domains> Narrower::domains(const std::optional<Integer>& most_cost) {
  constexpr int kMostPasses = 12;
  const auto is_empty = [](const Live& live) { return live.size() == 0; };
  if (std::ranges::any_of(own_, is_empty)) return std::nullopt;
  std::vector<Bounds> bounds;
  for (SlotId slot(0); model_.is_unknown(slot); ++slot.index) {
    const std::vector<Integer>& values = model_.domain(slot).values;
    bounds.push_back({values[own_[slot][0]], values[own_[slot][own_[slot].size() - 1]]});
  }
  const std::vector<Constraint> of_cost =
      most_cost ? cost_sums(*most_cost) : std::vector<Constraint>();
  std::vector<const Constraint*> sums = mapped(of_cost, [](const Constraint& sum) { return &sum; });
  // Clauses settle sums of truth values more cheaply.
  const auto is_wide = [&](NodeId term) {
    return model_.graph.high(term) - model_.graph.low(term) > 1;
  };
  for (const std::uint32_t index : others_) {
    const Constraint& constraint = problem_.constraints[index];
    if (constraint.kind == Constraint::Kind::Sum && std::ranges::any_of(constraint.terms, is_wide))
      sums.push_back(&constraint);
  }
  // Going to and fro, it follows a chain of rules in either direction.
  bool changed = true;
  for (int pass = 0; pass < kMostPasses && std::exchange(changed, false); ++pass) {
    for (const Constraint* sum : sums) {
      stop_.throw_if_requested();
      if (!tighten(*sum, bounds, changed)) return std::nullopt;
    }
    std::ranges::reverse(sums);
  }
  for (const std::vector<Task>& tasks : task_sets_) {
    stop_.throw_if_requested();
    work_ += 10 * tasks.size() * tasks.size();
    if (is_overloaded(tasks, bounds)) return std::nullopt;
  }
  Domains domains = own_;
  work_ += 50 * domains.size();
  for (SlotId slot(0); model_.is_unknown(slot); ++slot.index) {
    const std::vector<Integer>& values = model_.domain(slot).values;
    Live& live = domains[slot];
    const auto place = [&](const Integer& value) {
      const auto index = std::ranges::lower_bound(values, value) - values.begin();
      return live.first + live_below(live, static_cast<SlotValue>(index));
    };
    live = {place(bounds[slot].low), place(bounds[slot].high + 1), live.list};
    if (is_empty(live)) return std::nullopt;
  }
  return domains;
}

}  // namespace pzl::sat
