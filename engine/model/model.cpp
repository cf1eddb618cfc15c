#include "engine/model/model.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <tuple>

#include "base/lists.hpp"
#include "base/mapped.hpp"

namespace pzl {

SlotValue Domain::find(const Integer& value) const {
  const auto at = std::ranges::lower_bound(values, value);
  return at != values.end() && *at == value ? static_cast<SlotValue>(at - values.begin()) : kOpen;
}

SlotId PairSlots::find(CellId a, CellId b) const {
  const Ends wanted{std::min(a, b), std::max(a, b)};
  const auto at = std::ranges::lower_bound(ends, wanted);
  return at != ends.end() && *at == wanted ? slot(at - ends.begin()) : SlotId();
}

Region Model::region() const { return {lattice, mapped(cells, &Cell::at), wraps}; }

SlotId leaf_slot(const Model& model, NodeId leaf) {
  assert(is_leaf(model.graph.op(leaf)));
  const std::int64_t subject = model.graph.data(leaf)[0].small();
  return model.graph.op(leaf) == Op::Unknown ? SlotId(subject) : model.cover_slot(CellId(subject));
}

Integer leaf_value(const Model& model, NodeId leaf, SlotValue value) {
  const Op op = model.graph.op(leaf);
  const std::span<const Integer> data = model.graph.data(leaf);
  assert(value != kOpen);
  if (op == Op::Unknown) return model.domain(SlotId(data[0].small())).values[value];
  if (value == kBare) return 0;
  const PlacementId placement(value);
  switch (op) {
    case Op::Owner:
      return model.pieces[model.placements[placement].piece].name.index;
    case Op::Area:
      return model.cells_of(placement).size();
    case Op::Together:
      return std::ranges::binary_search(model.cells_of(placement), CellId(data[1].small()));
    case Op::Taken:
      return data[1] == value;
    case Op::Constant:
    case Op::Unknown:
    case Op::Sum:
    case Op::Digits:
    case Op::Product:
    case Op::Divide:
    case Op::Modulo:
    case Op::Power:
    case Op::Abs:
    case Op::Min:
    case Op::Max:
    case Op::If:
    case Op::Element:
    case Op::Index:
    case Op::Equal:
    case Op::AtMost:
    case Op::Not:
    case Op::And:
    case Op::Or:
    case Op::Divides:
    case Op::Prime:
    case Op::Distinct:
    case Op::Table:
    case Op::Runs:
    case Op::Connected:
    case Op::Tour:
    case Op::Agree:
    case Op::Linked:
    case Op::Acyclic:
    case Op::Closed:
    case Op::Reach:
      break;
  }
  std::abort();
}

NodeId unknown_node(Model& model, SlotId unknown) {
  const Domain& domain = model.domain(unknown);
  const bool empty = domain.values.empty();
  return model.graph.leaf(Op::Unknown, {unknown.index}, domain.sort,
                          empty ? 0 : domain.values.front(), empty ? 0 : domain.values.back());
}

Model with_cost_at_most(Model model, const Integer& most) {
  const NodeId limit = model.graph.constant(most);
  model.rules.push_back({.holds = model.graph.make(Op::AtMost, {model.objective->cost, limit}),
                         .span = model.objective->span});
  model.objective.reset();
  return model;
}

Assignment without_helpers(const Model& model, Assignment solution) {
  for (SlotId slot(0); model.has_helpers() && slot < solution.size(); ++slot.index) {
    if (model.is_helper(slot)) solution[slot] = kOpen;
  }
  return solution;
}

std::vector<PlacementId> placements_in(const Model& model, const Assignment& assignment) {
  std::vector<PlacementId> found;
  for (std::size_t slot = model.unknowns.size(); slot < model.slot_count(); ++slot) {
    if (assignment[slot] == kBare || assignment[slot] == kOpen) continue;
    const PlacementId placement(assignment[slot]);
    if (model.cover_slot(model.cells_of(placement)[0]) == slot) found.push_back(placement);
  }
  return found;
}

std::vector<std::vector<PlacementId>> placements_by_cell(const Model& model) {
  std::vector<std::vector<PlacementId>> covering(model.cells.size());
  for (std::size_t placement = 0; placement < model.placements.size(); ++placement) {
    for (const CellId cell : model.cells_of(PlacementId(placement))) {
      covering[cell].emplace_back(placement);
    }
  }
  return covering;
}

std::vector<std::vector<SlotValue>> cover_values(const Model& model) {
  std::vector<std::vector<SlotValue>> values;
  if (!model.has_pieces()) return values;
  for (const std::vector<PlacementId>& covering : placements_by_cell(model)) {
    const bool may_be_bare = model.cells[values.size()].optional;
    values.emplace_back(covering.begin(), covering.end());
    if (may_be_bare) values.back().push_back(kBare);
  }
  return values;
}

std::vector<CellId> cells_lengthwise(const Model& model) {
  std::vector<CellId> order = indices<CellId>(model.cells.size());
  if (order.empty()) return order;
  const auto extent = [&](auto axis) {
    const auto [least, most] =
        std::ranges::minmax_element(model.cells, {}, [&](const Cell& c) { return c.at.*axis; });
    return most->at.*axis - least->at.*axis;
  };
  std::array axes{&Point::z, &Point::y, &Point::x};
  std::ranges::stable_sort(axes, std::greater(), extent);
  std::ranges::sort(order, {}, [&](CellId cell) {
    const Point& at = model.cells[cell].at;
    return std::tuple(at.*axes[0], at.*axes[1], at.*axes[2]);
  });
  return order;
}

SlotValue value_put(const Model& model, CellId cell, SlotValue cover) {
  if (cover == kBare) return ShapeCell::kNoValue;
  const std::span<const CellId> cells = model.cells_of(PlacementId(cover));
  const auto at = std::ranges::lower_bound(cells, cell);
  assert(at != cells.end() && *at == cell);
  return model.shape_of(PlacementId(cover))[at - cells.begin()].put;
}

}  // namespace pzl
