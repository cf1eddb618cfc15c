#include "engine/model/excerpt.hpp"

#include <algorithm>
#include <map>

#include "base/mapped.hpp"

namespace pzl {
namespace {

void copy_board(const Model& from, Model& to) {
  to.texts = from.texts;
  to.lattice = from.lattice;
  to.cells = from.cells;
  to.wraps = from.wraps;
  if (from.has_values()) to.board_domain = to.unknowns.empty() ? DomainId() : to.unknowns[0];
  to.tiles = from.tiles;
  to.pieces = from.pieces;
  for (Piece& piece : to.pieces) piece.span = {};
  to.placements = from.placements;
  to.placement_cells = from.placement_cells;
}

void copy_unknowns(const Model& from, std::span<const SlotId> unknowns, Model& to) {
  std::map<DomainId, DomainId> copies;
  for (const SlotId unknown : unknowns) {
    const auto [copy, is_new] = copies.try_emplace(from.unknowns[unknown], to.domains.size());
    if (is_new) to.domains.push_back({Sort::Number, from.domain(unknown).values});
    to.unknowns.push_back(copy->second);
  }
  const auto count = static_cast<std::uint32_t>(unknowns.size());
  to.variables.push_back({"x", SlotId(0), count, {count}, {}});
}

}  // namespace

Model excerpt(const Model& model, std::span<const SlotId> unknowns, std::span<const NodeId> rules,
              const std::function<SlotId(SlotId)>& renumber, bool with_board) {
  Model smaller;
  copy_unknowns(model, unknowns, smaller);
  if (with_board) copy_board(model, smaller);

  const Graph& graph = model.graph;
  const std::vector<NodeId> nodes = graph.cone(rules);
  std::vector<NodeId> copies;
  copies.reserve(nodes.size());
  const auto copy_of = [&](NodeId node) {
    return copies[std::ranges::lower_bound(nodes, node) - nodes.begin()];
  };
  for (const NodeId node : nodes) {
    const Op op = graph.op(node);
    std::vector<Integer> data(graph.data(node).begin(), graph.data(node).end());
    const Sort sort = graph.sort(node) == Sort::Truth ? Sort::Truth : Sort::Number;
    if (op == Op::Constant) {
      copies.push_back(smaller.graph.constant(data[0], sort));
    } else if (op == Op::Unknown) {
      copies.push_back(unknown_node(smaller, renumber(leaf_slot(model, node))));
    } else if (is_leaf(op)) {
      copies.push_back(smaller.graph.leaf(op, data, sort, graph.low(node), graph.high(node)));
    } else {
      copies.push_back(
          smaller.graph.make(op, mapped(graph.operands(node), copy_of), std::move(data)));
    }
  }
  for (const NodeId rule : rules) smaller.rules.push_back({.holds = copy_of(rule)});
  return smaller;
}

}  // namespace pzl
