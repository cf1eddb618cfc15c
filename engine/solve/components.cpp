#include "engine/solve/components.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "engine/backtrack/backtracker.hpp"
#include "engine/model/excerpt.hpp"
#include "engine/normal/formula.hpp"
#include "engine/normal/presolve.hpp"
#include "engine/normal/rule_graph.hpp"

namespace pzl {
namespace {

constexpr std::size_t kMostCases = 256;

// The rules, with every top-level `and` taken apart.
std::vector<NodeId> conjuncts(const Model& model) {
  std::vector<bool> required(model.graph.size());
  for (const Rule& rule : model.rules) required[rule.holds] = true;
  std::vector<NodeId> found;
  for (std::size_t id = required.size(); id-- > 0;) {
    if (!required[id]) continue;
    if (model.graph.op(NodeId(id)) != Op::And) {
      found.emplace_back(id);
      continue;
    }
    for (const NodeId operand : model.graph.operands(NodeId(id))) required[operand] = true;
  }
  std::reverse(found.begin(), found.end());
  return found;
}

// The slots that tiles and pieces tie together.
Scope board_scope(const Model& model) {
  Scope scope;
  if (model.tiles.empty() && !model.has_pieces()) return scope;
  for (CellId cell(0); cell < model.cells.size(); ++cell.index) {
    if (model.has_values()) scope.emplace_back(cell);
    if (model.has_pieces()) scope.push_back(model.cover_slot(cell));
  }
  return scope;
}

}  // namespace

Components::Components(const Model& model, const Stop& stop)
    : model_(model), scratch_(model.slot_count()) {
  const Graph& graph = model.graph;
  const std::vector<NodeId> rules = conjuncts(model);
  // One slot stands for all that a node reads, which keeps the scopes as small as the graph.
  std::vector<SlotId> delegate(graph.size());
  std::vector<Scope> scopes;
  if (Scope board = board_scope(model); !board.empty()) scopes.push_back(std::move(board));
  for (const NodeId node : graph.cone(rules)) {
    stop.throw_if_requested();
    Scope scope;
    if (is_leaf(graph.op(node))) scope.push_back(leaf_slot(model, node));
    for (const NodeId operand : graph.operands(node)) {
      if (delegate[operand].valid()) scope.push_back(delegate[operand]);
    }
    if (!scope.empty()) delegate[node] = scope[0];
    if (scope.size() > 1) scopes.push_back(std::move(scope));
  }

  std::vector<std::size_t> component_of(model.slot_count());
  for (std::vector<SlotId>& slots : independent_groups(model.slot_count(), scopes)) {
    for (const SlotId slot : slots) component_of[slot] = groups_.size();
    groups_.push_back({std::move(slots), {}});
  }
  if (groups_.empty()) return;
  for (const NodeId rule : rules) {
    groups_[delegate[rule].valid() ? component_of[delegate[rule]] : 0].rules.push_back(rule);
  }
  if (groups_.size() == 1) return;
  for (Group& group : groups_) {
    stop.throw_if_requested();
    group.count = count_by_ranges(group);
  }
  narrow_wide_domains(stop);
}

// For one wide unknown that is only compared with constants.
std::optional<std::size_t> Components::count_by_ranges(const Group& group) {
  if (group.slots.size() > 1 || holds_board(group)) return std::nullopt;
  std::size_t count = model_.domain(group.slots[0]).values.size();
  if (count <= kMostCases) return std::nullopt;
  std::vector<ValueRange> broken;
  for (const NodeId rule : group.rules) {
    const auto ranges =
        broken_ranges(model_, {.terms = {rule}, .low = 1}, group.slots[0], scratch_);
    if (!ranges) return std::nullopt;
    broken.insert(broken.end(), ranges->begin(), ranges->end());
  }
  std::ranges::sort(broken, {}, &ValueRange::first);
  SlotValue reached = 0;
  for (const ValueRange& range : broken) {
    if (range.end <= reached) continue;
    count -= range.end - std::max(range.first, reached);
    reached = range.end;
  }
  return count;
}

// Each component's model has a copy of its domains. Where those would be many and wide, reasoning
// on all the components at once costs less, and may leave them few values.
void Components::narrow_wide_domains(const Stop& stop) {
  constexpr std::size_t kMostCopiedValues = 20'000'000;
  std::vector<Group*> open;
  std::size_t copied = 0;
  for (Group& group : groups_) {
    if (group.count || group.rules.empty() || holds_board(group)) continue;
    for (const SlotId slot : group.slots) {
      const std::size_t values = model_.domain(slot).values.size();
      if (values > kMostCases) copied += values;
    }
    open.push_back(&group);
  }
  if (copied <= kMostCopiedValues) return;

  Model& model = narrowed_.emplace(model_);
  model.rules.clear();
  for (const Group* group : open) {
    for (const NodeId rule : group->rules) model.rules.push_back({.holds = rule});
  }
  const auto ranges = reasoned_ranges(normalise(model, stop), stop);
  if (!ranges) {
    groups_[0].count = 0;
    return;
  }
  std::map<std::tuple<DomainId, SlotValue, SlotValue>, DomainId> parts;
  copied = 0;
  for (const Group* group : open) {
    for (const SlotId slot : group->slots) {
      const auto [first, end] = (*ranges)[slot];
      const auto [part, is_new] =
          parts.try_emplace({model_.unknowns[slot], first, end}, model.domains.size());
      if (is_new) {
        if ((copied += end - first) > kMostCopiedValues) return;
        const Domain& whole = model_.domain(slot);
        model.domains.push_back(
            {whole.sort, {whole.values.begin() + first, whole.values.begin() + end}});
      }
      model.unknowns[slot] = part->second;
    }
  }
}

bool Components::holds_board(const Group& group) const {
  return !model_.is_unknown(group.slots.back()) || (!model_.tiles.empty() && group.slots[0] == 0);
}

std::optional<Integer> Components::count_directly(std::size_t component) {
  const Group& group = groups_[component];
  if (group.count) return *group.count;
  if (holds_board(group)) return std::nullopt;
  const Model& model = narrowest();
  std::size_t cases = 1;
  for (const SlotId slot : group.slots) {
    cases *= model.domain(slot).values.size();
    if (cases > kMostCases && !group.rules.empty()) return std::nullopt;
  }
  if (group.rules.empty()) return cases;

  std::vector<Formula> rules;
  rules.reserve(group.rules.size());
  for (const NodeId rule : group.rules) rules.emplace_back(model, rule);
  std::size_t count = 0;
  for (std::size_t number = 0; number < cases; ++number) {
    std::size_t rest = number;
    for (const SlotId slot : group.slots) {
      const std::size_t size = model.domain(slot).values.size();
      scratch_[slot] = static_cast<SlotValue>(rest % size);
      rest /= size;
    }
    count += std::ranges::all_of(rules, [&](Formula& rule) { return rule.holds(scratch_); });
  }
  return count;
}

Model Components::model_of(std::size_t component) const {
  const Group& group = groups_[component];
  const auto covers = std::ranges::lower_bound(group.slots, SlotId(model_.unknowns.size()));
  const auto renumber = [&](SlotId slot) {
    return SlotId(std::ranges::lower_bound(group.slots, slot) - group.slots.begin());
  };
  return excerpt(narrowest(), {group.slots.begin(), covers}, group.rules, renumber,
                 holds_board(group));
}

Integer product_of(std::span<const Integer> factors) {
  if (factors.size() <= 1) return factors.empty() ? 1 : factors[0];
  const std::size_t half = factors.size() / 2;
  return product_of(factors.first(half)) * product_of(factors.subspan(half));
}

}  // namespace pzl
