#include "engine/normal/presolve.hpp"

#include <algorithm>
#include <map>

namespace pzl {
namespace {

// slope * unknown + offset.
struct Line {
  Integer slope, offset;
};

// Numbers such that the rule has one verdict on all the values between two neighbours among them.
std::optional<std::vector<Integer>> turning_points(const Graph& graph, const Constraint& rule) {
  std::vector<Integer> points;
  std::map<NodeId, Line> lines;  // Every other node that has been read is level between the points.
  const auto is_line = [&](NodeId node) { return lines.contains(node); };
  const auto slopes = [&](NodeId node) { return is_line(node) && lines[node].slope != 0; };
  const auto cross = [&](const Line& a, const Line& b) {
    if (a.slope != b.slope) points.push_back(floor_div(b.offset - a.offset, a.slope - b.slope));
  };
  const auto compare = [&](std::span<const NodeId> sides) {
    if (sides.size() != 2 || !std::ranges::all_of(sides, is_line)) return false;
    cross(lines[sides[0]], lines[sides[1]]);
    return true;
  };
  for (const NodeId node : graph.cone(rule.terms)) {
    const Op op = graph.op(node);
    const std::span<const NodeId> x = graph.operands(node);
    const std::span<const Integer> d = graph.data(node);
    if (op == Op::Constant || op == Op::Unknown) {
      lines[node] = op == Op::Constant ? Line{0, d[0]} : Line{1, 0};
    } else if (op == Op::Sum && std::ranges::all_of(x, is_line)) {
      Line& sum = lines[node] = {0, d.back()};
      for (std::size_t at = 0; at < x.size(); ++at) {
        sum.slope += d[at] * lines[x[at]].slope;
        sum.offset += d[at] * lines[x[at]].offset;
      }
    } else if (op == Op::Table && x.size() == 1 && is_line(x[0])) {
      for (const Integer& entry : d) cross(lines[x[0]], {0, entry});
    } else if (std::ranges::any_of(x, slopes) &&
               !((op == Op::Equal || op == Op::AtMost) && compare(x))) {
      return std::nullopt;
    }
  }
  const bool is_stepwise = std::ranges::none_of(rule.terms, slopes) ||
                           (rule.kind == Constraint::Kind::Distinct && compare(rule.terms));
  return is_stepwise ? std::optional(std::move(points)) : std::nullopt;
}

// The live values of a slot that obey these rules on it.
std::vector<SlotValue> obeying_values(Tabulator& terms, SlotId slot,
                                      const std::vector<const Constraint*>& rules) {
  constexpr std::uint64_t kWorkPerRule = 600, kWorkPerOperand = 3;
  const Model& model = terms.model();
  std::vector<ValueRange> broken;
  std::vector<const Constraint*> others;
  for (const Constraint* rule : rules) {
    terms.spend(kWorkPerRule);
    if (const auto ranges = broken_ranges(model, *rule, slot, terms.assignment())) {
      broken.insert(broken.end(), ranges->begin(), ranges->end());
    } else {
      others.push_back(rule);
    }
  }
  std::ranges::sort(broken, {}, &ValueRange::first);
  const std::vector<SlotValue> live = terms.values(slot);
  if (live.size() > kWorkPerRule) terms.spend(live.size());
  std::vector<SlotValue> kept;
  auto range = broken.begin();
  for (const SlotValue value : live) {
    while (range != broken.end() && range->end <= value) ++range;
    if (range == broken.end() || value < range->first) kept.push_back(value);
  }
  for (const Constraint* rule : others) {
    Formula formula(model, *rule);
    terms.spend(kWorkPerOperand * formula.cost() * kept.size());
    std::erase_if(kept, [&](SlotValue value) {
      terms.assignment()[slot] = value;
      return !formula.holds(terms.assignment());
    });
  }
  return kept;
}

}  // namespace

std::optional<std::vector<ValueRange>> broken_ranges(const Model& model, const Constraint& rule,
                                                     SlotId unknown, Assignment& scratch) {
  constexpr std::size_t kFewValues = 64;
  if (!model.is_unknown(unknown)) return std::nullopt;
  const std::vector<Integer>& values = model.domain(unknown).values;
  const auto count_below = [&](const Integer& number) {
    return static_cast<SlotValue>(std::ranges::lower_bound(values, number) - values.begin());
  };
  std::vector<ValueRange> broken;
  const auto add = [&](SlotValue first, SlotValue end) {
    if (!broken.empty() && broken.back().end == first) {
      broken.back().end = end;
    } else if (first < end) {
      broken.push_back({first, end});
    }
  };
  const Graph& graph = model.graph;
  // The commonest rule of all needs no evaluating.
  if (rule.kind == Constraint::Kind::Distinct && rule.terms.size() == 2 &&
      graph.op(rule.terms[0]) == Op::Unknown && graph.is_constant(rule.terms[1])) {
    add(count_below(graph.low(rule.terms[1])), count_below(graph.low(rule.terms[1]) + 1));
    return broken;
  }
  const auto size = static_cast<SlotValue>(values.size());
  if (rule.kind == Constraint::Kind::Sum && rule.weights == std::vector<Integer>{1} &&
      graph.op(rule.terms[0]) == Op::Unknown) {
    add(0, count_below(rule.low));
    add(count_below(rule.high + 1), size);
    return broken;
  }
  const auto points = size > kFewValues ? turning_points(graph, rule) : std::nullopt;
  if (!points) return std::nullopt;
  std::vector<SlotValue> cuts{0, size};
  for (const Integer& point : *points)
    cuts.insert(cuts.end(), {count_below(point), count_below(point + 1)});
  std::ranges::sort(cuts);
  Formula formula(model, rule);
  for (std::size_t at = 1; at < cuts.size(); ++at) {
    scratch[unknown] = cuts[at - 1];
    if (cuts[at - 1] < cuts[at] && !formula.holds(scratch)) add(cuts[at - 1], cuts[at]);
  }
  return broken;
}

std::vector<std::uint32_t> apply_one_slot_rules(
    const Problem& problem, Tabulator& terms,
    const std::function<void(SlotId, const std::vector<SlotValue>&)>& keep) {
  std::map<SlotId, std::vector<const Constraint*>> by_slot;
  std::vector<std::uint32_t> others;
  for (std::uint32_t index = 0; index < problem.constraints.size(); ++index) {
    const SlotId slot = sole_slot_of(problem.constraints[index].terms, terms.sole_slots());
    if (slot == kNoSlot || slot == kManySlots) {
      others.push_back(index);
    } else {
      by_slot[slot].push_back(&problem.constraints[index]);
    }
  }
  for (const auto& [slot, rules] : by_slot) keep(slot, obeying_values(terms, slot, rules));
  return others;
}

}  // namespace pzl
