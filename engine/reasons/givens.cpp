#include "engine/reasons/givens.hpp"

#include <algorithm>

#include "base/lists.hpp"

namespace pzl {

std::optional<Choice> stated_choice(const Model& model, NodeId truth) {
  const Graph& graph = model.graph;
  if (graph.op(truth) != Op::Equal) return std::nullopt;
  NodeId unknown = graph.operands(truth)[0];
  NodeId constant = graph.operands(truth)[1];
  if (graph.is_constant(unknown)) std::swap(unknown, constant);
  if (graph.op(unknown) != Op::Unknown || !graph.is_constant(constant)) return std::nullopt;
  const SlotId slot = leaf_slot(model, unknown);
  return Choice{slot, model.domain(slot).find(graph.low(constant))};
}

std::optional<Choice> given_choice(const Model& model, const Rule& rule) {
  return rule.kind == Rule::Kind::Given ? stated_choice(model, rule.holds) : std::nullopt;
}

std::optional<GivenPiece> given_piece(const Model& model, const Rule& rule) {
  const Graph& graph = model.graph;
  if (rule.kind != Rule::Kind::Given || graph.op(rule.holds) != Op::Equal) return std::nullopt;
  const std::span<const NodeId> sides = graph.operands(rule.holds);
  if (graph.op(sides[0]) != Op::Owner) return std::nullopt;
  return GivenPiece{model.covered_cell(leaf_slot(model, sides[0])),
                    TextId(graph.low(sides[1]).small())};
}

std::vector<PieceId> given_owners(const Model& model) {
  std::vector<PieceId> owners(model.cells.size());
  for (const Rule& rule : model.rules) {
    const std::optional<GivenPiece> given = given_piece(model, rule);
    if (!given) continue;
    const auto piece = std::ranges::find(model.pieces, given->name, &Piece::name);
    if (piece != model.pieces.end()) owners[given->cell] = PieceId(piece - model.pieces.begin());
  }
  return owners;
}

std::vector<std::vector<PlacementId>> given_placements(const Model& model) {
  const std::vector<PieceId> owners = given_owners(model);
  std::vector<std::vector<PlacementId>> fitting(model.pieces.size());
  for (PlacementId id(0); id < model.placements.size(); ++id.index) {
    const PieceId piece = model.placements[id].piece;
    const auto is_its = [&](CellId cell) { return owners[cell] == piece; };
    if (model.pieces[piece].most == 1 && std::ranges::all_of(model.cells_of(id), is_its))
      fitting[piece].push_back(id);
  }
  std::erase_if(fitting, [](const auto& placements) { return placements.empty(); });
  return fitting;
}

const Clue* clue_of(const Model& model, RuleId rule) {
  if (model.rules[rule].kind != Rule::Kind::Clue) return nullptr;
  const auto clue = std::ranges::lower_bound(model.clues, rule, {}, &Clue::rule);
  return clue != model.clues.end() && clue->rule == rule ? &*clue : nullptr;
}

std::vector<RuleId> all_givens(const Model& model) {
  return indices_where<RuleId>(model.rules.size(),
                               [&](RuleId rule) { return is_given(model.rules[rule]); });
}

std::vector<RuleId> rules_of_kind(const Model& model, Rule::Kind kind) {
  const auto is_of_kind = [&](RuleId rule) { return model.rules[rule].kind == kind; };
  return indices_where<RuleId>(model.rules.size(), is_of_kind);
}

Assignment given_position(const Model& model) {
  Assignment position(model.slot_count(), kOpen);
  for (const Rule& rule : model.rules) {
    const std::optional<Choice> given = given_choice(model, rule);
    if (given && position[given->slot] == kOpen) position[given->slot] = given->value;
  }
  return position;
}

}  // namespace pzl
