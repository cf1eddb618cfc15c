#include "engine/reasons/givens.hpp"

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
  std::vector<RuleId> found;
  for (std::size_t rule = 0; rule < model.rules.size(); ++rule) {
    if (model.rules[rule].kind == kind) found.emplace_back(rule);
  }
  return found;
}

Assignment given_position(const Model& model) {
  Assignment position(model.slot_count(), kOpen);
  for (const Rule& rule : model.rules) {
    const std::optional<Choice> given = given_choice(model, rule);
    if (given && position[given->slot] == kOpen) position[given->slot] = given->value;
  }
  return position;
}

void add_givens(Model& model, const Part& choices, Span span) {
  for (const Choice& choice : choices) {
    const Domain& domain = model.domain(choice.slot);
    const NodeId cell = unknown_node(model, choice.slot);
    const NodeId mark = model.graph.constant(domain.values[choice.value], domain.sort);
    model.rules.push_back({Rule::Kind::Given, model.graph.make(Op::Equal, {cell, mark}), span});
  }
}

}  // namespace pzl
