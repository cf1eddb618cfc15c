#include "engine/reasons/givens.hpp"

#include "base/lists.hpp"

namespace pzl {

std::optional<Choice> given_choice(const Model& model, const Rule& rule) {
  const Graph& graph = model.graph;
  if (rule.kind != Rule::Kind::Given || graph.op(rule.holds) != Op::Equal) return std::nullopt;
  NodeId cell = graph.operands(rule.holds)[0];
  NodeId mark = graph.operands(rule.holds)[1];
  if (graph.is_constant(cell)) std::swap(cell, mark);
  const SlotId slot = leaf_slot(model, cell);
  return Choice{slot, model.domain(slot).find(graph.low(mark))};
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
