#include "engine/solve/components.hpp"

#include <algorithm>

#include "engine/model/excerpt.hpp"
#include "engine/normal/formula.hpp"
#include "engine/normal/rule_graph.hpp"

namespace pzl {
namespace {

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

Components::Components(const Model& model, const Stop& stop) : model_(model) {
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
}

bool Components::holds_board(const Group& group) const {
  return !model_.is_unknown(group.slots.back()) || (!model_.tiles.empty() && group.slots[0] == 0);
}

std::optional<Integer> Components::count_directly(std::size_t component) {
  constexpr std::size_t kMostCases = 256;
  const Group& group = groups_[component];
  if (holds_board(group)) return std::nullopt;
  std::size_t cases = 1;
  for (const SlotId slot : group.slots) {
    cases *= model_.domain(slot).values.size();
    if (cases > kMostCases && !group.rules.empty()) return std::nullopt;
  }
  if (group.rules.empty()) return cases;

  std::vector<Formula> rules;
  rules.reserve(group.rules.size());
  for (const NodeId rule : group.rules) rules.emplace_back(model_, rule);
  scratch_.resize(model_.slot_count());
  std::size_t count = 0;
  for (std::size_t number = 0; number < cases; ++number) {
    std::size_t rest = number;
    for (const SlotId slot : group.slots) {
      const std::size_t size = model_.domain(slot).values.size();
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
  return excerpt(model_, {group.slots.begin(), covers}, group.rules, renumber, holds_board(group));
}

Integer product_of(std::span<const Integer> factors) {
  if (factors.size() <= 1) return factors.empty() ? 1 : factors[0];
  const std::size_t half = factors.size() / 2;
  return product_of(factors.first(half)) * product_of(factors.subspan(half));
}

}  // namespace pzl
