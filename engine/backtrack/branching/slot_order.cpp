#include <algorithm>

#include "base/lists.hpp"
#include "engine/backtrack/branching/branching.hpp"
#include "engine/backtrack/compile/table_rules.hpp"
#include "engine/normal/rule_graph.hpp"

namespace pzl::backtrack {
namespace {

// Whole numbers of bits, as logarithms could be rounded differently on another machine.
double bits_for(const Integer& states) { return static_cast<double>((states - 1).bits()); }

// The bits of state that a constraint holds while it is open.
double open_bits(const Graph& graph, const Constraint& constraint, std::size_t slots) {
  if (constraint.kind == Constraint::Kind::Remainder) return bits_for(constraint.modulus);
  if (constraint.kind != Constraint::Kind::Sum) return static_cast<double>(slots);
  Integer span;
  for (std::size_t at = 0; at < constraint.terms.size(); ++at) {
    const NodeId term = constraint.terms[at];
    span += abs(constraint.weights[at]) * (graph.high(term) - graph.low(term));
  }
  return bits_for(span + 1);
}

std::vector<SlotId> order_unknowns(const Problem& problem) {
  constexpr std::size_t kMostOrdered = 5000;
  const Model& model = problem.model;
  const std::size_t count = model.unknowns.size();
  if (count > kMostOrdered || model.has_pieces()) return indices<SlotId>(count);
  std::vector<Scope> scopes;
  std::vector<double> weights;
  OrderHints hints;
  ScopeFinder finder(model);
  for (const Constraint& constraint : problem.constraints) {
    std::optional<Scope> scope = finder.find(constraint.terms, count);
    if (!scope || scope->size() < 2) continue;
    weights.push_back(open_bits(model.graph, constraint, scope->size()));
    const bool exact =
        constraint.kind == Constraint::Kind::Remainder ||
        (constraint.kind == Constraint::Kind::Sum && constraint.low == constraint.high);
    hints.pruning.push_back(exact ? weights.back() : 1);
    scopes.push_back(std::move(*scope));
  }
  for (SlotId slot(0); slot < count; ++slot.index) {
    hints.choices.push_back(bits_for(model.domain(slot).values.size()));
  }
  return closing_order(count, scopes, weights, hints);
}

bool puts_values(const Model& model) {
  return std::ranges::any_of(model.pieces, [](const Piece& piece) {
    return std::ranges::any_of(piece.shape, [](auto& at) { return at.put != ShapeCell::kNoValue; });
  });
}

void put_helpers_last(const Model& model, SlotOrder& order) {
  const auto first = order.slots.begin() + static_cast<std::ptrdiff_t>(order.asked);
  const auto is_visible = [&](Var slot) { return !model.is_helper(SlotId(slot)); };
  order.late = std::stable_partition(first, order.slots.end(), is_visible) - order.slots.begin();
  for (std::uint32_t rank = 0; rank < order.slots.size(); ++rank)
    order.ranks[order.slots[rank]] = rank;
}

}  // namespace

SlotOrder order_slots(const Problem& problem, const std::vector<SlotId>& asked) {
  constexpr std::uint32_t kUnranked = UINT32_MAX;
  const Model& model = problem.model;
  SlotOrder order{.ranks = std::vector<std::uint32_t>(model.slot_count(), kUnranked)};
  const auto add = [&](SlotId slot) {
    if (slot >= order.ranks.size() || order.ranks[slot] != kUnranked) return;
    order.ranks[slot] = static_cast<std::uint32_t>(order.slots.size());
    order.slots.push_back(slot);
  };
  std::ranges::for_each(asked, add);
  order.asked = order.slots.size();
  if (model.has_pieces()) {
    for (const CellId cell : cells_lengthwise(model)) add(model.cover_slot(cell));
  }
  order.late = puts_values(model) ? order.slots.size() : model.slot_count();
  std::ranges::for_each(order_unknowns(problem), add);
  if (model.has_helpers()) put_helpers_last(model, order);
  return order;
}

}  // namespace pzl::backtrack
