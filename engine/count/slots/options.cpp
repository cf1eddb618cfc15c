#include "engine/count/slots/options.hpp"

#include <algorithm>
#include <cmath>

namespace pzl::layered {
namespace {

constexpr Work kFormulaSetUp = 600, kFormulaOperand = 3;

SlotId sole_slot_of_all(std::span<const NodeId> nodes, const std::vector<SlotId>& sole) {
  SlotId found = kNoSlot;
  for (const NodeId node : nodes) {
    if (sole[node] == kNoSlot) continue;
    found = found == kNoSlot || found == sole[node] ? sole[node] : kManySlots;
  }
  return found;
}

}  // namespace

Options::Options(const Problem& problem, const Part& part, Meter& meter)
    : model_(problem.model),
      meter_(meter),
      counts_(model_.slot_count()),
      lists_(counts_.size()),
      sole_(model_.graph.size()),
      assignment_(counts_.size()),
      visits_(sole_.size()) {
  for (SlotId slot(0); slot < model_.unknowns.size(); ++slot.index) {
    counts_[slot] = static_cast<std::uint32_t>(model_.domain(slot).values.size());
  }
  if (model_.has_pieces()) {
    const std::vector<std::vector<PlacementId>> covering = placements_by_cell(model_);
    for (CellId cell(0); cell < covering.size(); ++cell.index) {
      std::vector<SlotValue>& list = lists_[model_.cover_slot(cell)];
      list.assign(covering[cell].begin(), covering[cell].end());
      if (model_.cells[cell].optional) list.push_back(kBare);
      counts_[model_.cover_slot(cell)] = static_cast<std::uint32_t>(list.size());
    }
  }
  for (const Choice& choice : part) apply(choice);

  sole_ = sole_slots(model_);
  absorbed_.reserve(problem.constraints.size());
  for (const Constraint& constraint : problem.constraints) absorbed_.push_back(absorb(constraint));

  impossible_ = std::find(counts_.begin(), counts_.end(), 0) != counts_.end();
  if (impossible_) return;
  for (SlotId slot(0); slot < counts_.size(); ++slot.index) assignment_[slot] = value(slot, 0);
  find_sole_slots();
}

template <class Keep>
void Options::filter(SlotId slot, Work cost, Keep keep) {
  meter_.spend(cost * count(slot));
  std::vector<SlotValue> kept;
  for (std::size_t option = 0; option < count(slot); ++option) {
    if (keep(value(slot, option))) kept.push_back(value(slot, option));
  }
  if (kept.size() == count(slot)) return;
  if (lists_[slot].empty()) meter_.hold(kept.size() * sizeof(SlotValue));
  counts_[slot] = static_cast<std::uint32_t>(kept.size());
  lists_[slot] = std::move(kept);
}

void Options::apply(const Choice& choice) {
  filter(choice.slot, 2, [&](SlotValue held) { return (held == choice.value) != choice.denied; });
}

bool Options::absorb(const Constraint& constraint) {
  const SlotId slot = sole_slot_of_all(constraint.terms, sole_);
  if (slot == kNoSlot || slot == kManySlots) return false;
  meter_.spend(kFormulaSetUp);
  Formula formula(model_, constraint);
  filter(slot, kFormulaOperand * formula.cost(), [&](SlotValue held) {
    assignment_[slot] = held;
    return formula.holds(assignment_);
  });
  return true;
}

void Options::find_sole_slots() {
  const Graph& graph = model_.graph;
  for (NodeId node(0); node < graph.size(); ++node.index) {
    if (!is_leaf(graph.op(node))) {
      sole_[node] = sole_slot_of_all(graph.operands(node), sole_);
    } else if (count(sole_[node]) == 1) {
      sole_[node] = kNoSlot;
    }
  }
}

bool Options::each_has_sole_slot(std::span<const NodeId> nodes) const {
  return std::none_of(nodes.begin(), nodes.end(),
                      [&](NodeId node) { return sole_[node] == kManySlots; });
}

Scope Options::scope_of(std::span<const NodeId> nodes) {
  ++visit_;
  Scope scope;
  scope.reserve(nodes.size());
  std::vector<NodeId> pending;
  const auto visit_all = [&](std::span<const NodeId> some) {
    meter_.spend(20 * some.size());
    for (const NodeId node : some) {
      if (sole_[node] == kNoSlot || visits_[node] == visit_) continue;
      visits_[node] = visit_;
      if (sole_[node] == kManySlots) {
        pending.push_back(node);
      } else {
        scope.push_back(sole_[node]);
      }
    }
  };
  visit_all(nodes);
  while (!pending.empty()) {
    const NodeId node = pending.back();
    pending.pop_back();
    visit_all(model_.graph.operands(node));
  }
  std::sort(scope.begin(), scope.end());
  scope.erase(std::unique(scope.begin(), scope.end()), scope.end());
  return scope;
}

double Options::log_tuples(const Scope& scope) const {
  double all = 0;
  for (const SlotId slot : scope) all += std::log2(count(slot));
  return all;
}

std::vector<Integer> Options::values_of(NodeId node) {
  if (model_.graph.is_constant(node)) return {model_.graph.low(node)};
  const SlotId slot = sole_[node];
  std::vector<Integer> values(slot == kNoSlot ? 1 : count(slot));
  const auto fill = [&](Work cost, auto evaluate) {
    meter_.spend(cost * values.size());
    for (std::size_t option = 0; option < values.size(); ++option) {
      if (slot != kNoSlot) assignment_[slot] = value(slot, option);
      values[option] = evaluate();
    }
  };
  if (is_leaf(model_.graph.op(node))) {
    const SlotId read = leaf_slot(model_, node);
    fill(20, [&] { return leaf_value(model_, node, assignment_[read]); });
  } else {
    Formula formula(model_, node);
    meter_.spend(kFormulaSetUp);
    fill(kFormulaOperand * formula.cost() + 20, [&] { return formula.value(assignment_); });
  }
  return values;
}

}  // namespace pzl::layered
