#include "engine/explain/why/rotation.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/lists.hpp"
#include "engine/model/checker.hpp"
#include "engine/model/meaning.hpp"
#include "engine/reasons/known_values.hpp"

namespace pzl {

// The tries at mending one rule. Each moves one of its unknowns up or down its list of values, the
// short moves first.
struct Rotation::Visit {
  RuleId broken;
  std::vector<SlotId> slots;
  std::size_t trail_size = 0;
  std::size_t tries = 0;
  Work work = 0;
  std::optional<Choice> before;  // What the last try has replaced.
};

Rotation::Rotation(const Model& model, const Part& forced, const Stop& stop)
    : model_(model),
      stop_(stop),
      is_free_(model.unknowns.size(), true),
      leaves_(model.unknowns.size()),
      users_(model.graph.size()),
      rules_at_(model.graph.size()),
      wide_depth_(model.graph.size()) {
  if (!model.tiles.empty()) std::fill_n(is_free_.begin(), model.cells.size(), false);
  for (const Choice& choice : forced) {
    if (model.is_unknown(choice.slot)) is_free_[choice.slot] = false;
  }
  std::vector<NodeId> roots;
  for (RuleId rule(0); rule < model.rules.size(); ++rule.index) {
    roots.push_back(model.rules[rule].holds);
    rules_at_[roots.back()].push_back(rule);
  }
  constexpr std::size_t kWide = 32;
  const Graph& graph = model.graph;
  for (const NodeId node : graph.cone(roots)) {
    if (graph.op(node) == Op::Unknown) leaves_[leaf_slot(model, node)].push_back(node);
    for (const NodeId operand : graph.operands(node)) {
      users_[operand].push_back(node);
      wide_depth_[node] = std::max(wide_depth_[node], wide_depth_[operand]);
    }
    if (graph.operands(node).size() > kWide) ++wide_depth_[node];
  }
}

bool Rotation::learn_from(Assignment witness, std::vector<Fate>& fates) {
  witness_ = std::move(witness);
  values_ = node_values(model_, witness_);
  trail_.clear();
  const std::vector<RuleId> broken = indices_where<RuleId>(fates.size(), [&](RuleId rule) {
    return fates[rule] != Fate::Dropped && values_[model_.rules[rule].holds] == 0;
  });
  const bool is_near = std::ranges::all_of(
      broken, [&](RuleId rule) { return wide_depth_[model_.rules[rule].holds] == 0; });
  if (broken.size() != 1) return is_near;
  fates[broken[0]] = Fate::Needed;
  auto undecided =
      std::ranges::count(fates, Fate::Undecided) + std::ranges::count(fates, Fate::Held);
  std::vector<Visit> path{visit(broken[0])};
  while (!path.empty() && undecided > 0) {
    stop_.throw_if_requested();
    const RuleId next = next_rotation(path.back(), fates);
    if (next.valid()) {
      fates[next] = Fate::Needed;
      --undecided;
      path.push_back(visit(next));
    } else {
      path.pop_back();
    }
  }
  return is_near;
}

Rotation::Visit Rotation::visit(RuleId broken) {
  const auto can_change = [&](SlotId slot) {
    if (!model_.is_unknown(slot) || !is_free_[slot]) return false;
    if (!model_.has_pieces() || !model_.has_values() || slot >= model_.cells.size()) return true;
    const CellId cell(slot.index);
    return value_put(model_, cell, witness_[model_.cover_slot(cell)]) == ShapeCell::kNoValue;
  };
  return {broken, filtered(slots_read(model_, {&model_.rules[broken].holds, 1}), can_change),
          trail_.size()};
}

// Leaves the witness so that it breaks only the rule that is returned. If that is not valid, the
// witness is as the visit found it.
RuleId Rotation::next_rotation(Visit& at, const std::vector<Fate>& fates) {
  constexpr std::size_t kLongestMove = 16;
  constexpr Work kMostWork = 500'000;
  while (true) {
    undo(at);
    if (at.tries == 2 * kLongestMove * at.slots.size() || at.work > kMostWork) return {};
    const SlotId slot = at.slots[at.tries % at.slots.size()];
    const std::size_t move = at.tries++ / at.slots.size();
    const auto distance = static_cast<SlotValue>(move / 2 + 1);
    // Below 0, it wraps round to far past the end.
    const SlotValue value = move % 2 == 0 ? witness_[slot] + distance : witness_[slot] - distance;
    if (value >= model_.domain(slot).values.size()) continue;
    at.before = {slot, witness_[slot]};
    work_ = 0;
    const RuleId next = try_value(slot, value, at.broken, fates);
    at.work += work_;
    if (next.valid()) return next;
  }
}

// Brings the nodes up to date, the wide ones last, since most tries fail on a narrow rule.
RuleId Rotation::try_value(SlotId slot, SlotValue value, RuleId broken,
                           const std::vector<Fate>& fates) {
  witness_[slot] = value;
  std::set<std::pair<std::uint32_t, NodeId>> stale;
  for (const NodeId leaf : leaves_[slot]) stale.emplace(0, leaf);
  RuleId next;
  while (!stale.empty()) {
    const NodeId node = stale.begin()->second;
    stale.erase(stale.begin());
    Integer now = evaluate(node);
    if (now == values_[node]) continue;
    trail_.emplace_back(node, std::exchange(values_[node], std::move(now)));
    for (const RuleId rule : rules_at_[node]) {
      if (values_[node] != 0 || fates[rule] == Fate::Dropped) continue;
      if (next.valid() || fates[rule] == Fate::Needed) return {};
      next = rule;
    }
    for (const NodeId user : users_[node]) stale.emplace(wide_depth_[user], user);
    work_ += 50 * users_[node].size();
  }
  return values_[model_.rules[broken].holds] != 0 ? next : RuleId();
}

Integer Rotation::evaluate(NodeId node) {
  const Graph& graph = model_.graph;
  work_ += 50 + 10 * (graph.operands(node).size() + graph.data(node).size());
  if (is_leaf(graph.op(node))) return leaf_value(model_, node, witness_[leaf_slot(model_, node)]);
  operands_.clear();
  for (const NodeId operand : graph.operands(node)) operands_.push_back(values_[operand]);
  return meaning(graph.op(node), operands_, graph.data(node));
}

void Rotation::undo(const Visit& at) {
  if (at.before) witness_[at.before->slot] = at.before->value;
  for (; trail_.size() > at.trail_size; trail_.pop_back())
    values_[trail_.back().first] = std::move(trail_.back().second);
}

}  // namespace pzl
