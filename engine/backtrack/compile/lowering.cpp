#include "engine/backtrack/compile/lowering.hpp"

#include "base/mapped.hpp"

namespace pzl::backtrack {

Lowering::Lowering(Builder& builder, DegreeFinder degrees, const Stop& stop)
    : builder_(builder),
      degrees_(std::move(degrees)),
      graph_(builder.slots().model().graph),
      stop_(stop),
      forms_(graph_.size()) {}

void Lowering::stop_sharing() {
  constexpr std::size_t kMostRepeated = 1'000'000;
  if (operands_lowered_ >= kMostRepeated) return;
  post_networks();
  ++era_;
}

// Operands come first, from a stack of our own: the graph may be a million nodes deep.
Lowering::Form& Lowering::lowered(NodeId node) {
  if (forms_[node].era == era_) return forms_[node];
  std::vector<NodeId> pending{node};
  while (!pending.empty()) {
    const NodeId next = pending.back();
    const std::size_t waiting = pending.size();
    if (forms_[next].era != era_) {
      for (const NodeId operand : graph_.operands(next)) {
        if (forms_[operand].era != era_) pending.push_back(operand);
      }
      if (pending.size() > waiting) continue;
      stop_.throw_if_requested();
      operands_lowered_ += 1 + graph_.operands(next).size();
      forms_[next] = lower(next);
      forms_[next].era = era_;
    }
    pending.pop_back();
  }
  return forms_[node];
}

Lowering::Form Lowering::lower(NodeId node) {
  if (const std::optional<Form> form = tabulate(node)) return *form;
  const Form form = lower_operation(node);
  return form.term || form.literal || form.function ? form : Form{.term = evaluated(node)};
}

Lowering::Form Lowering::lower_leaf(NodeId node) {
  const SlotCodes& slots = builder_.slots();
  const SlotId slot = leaf_slot(slots.model(), node);
  Term x = builder_.positions(slot);
  if (graph_.op(node) == Op::Unknown && slots.is_dense(slot)) {
    x.base = graph_.low(node).small();
    return {.term = x};
  }
  if (graph_.op(node) == Op::Unknown && (!x.small() || table_budget_ < 0)) {
    const Term value = builder_.variable(graph_.low(node), graph_.high(node));
    post_listed_value(builder_, x, slots.model().domain(slot).values, value);
    return {.term = value};
  }
  Function function{slot, std::vector<Integer>(slots.span(slot))};
  for (std::int64_t position = 0; position < std::ssize(function.values); ++position) {
    function.values[position] = leaf_value(slots.model(), node, slots.value_at(slot, position));
  }
  return add_function(std::move(function));
}

Term Lowering::term(NodeId node) {
  Form& form = lowered(node);
  if (form.term) return *form.term;
  if (form.literal) return form.term.emplace(number_of(builder_, *form.literal));
  return form.term.emplace(materialise(functions_[form.function.value_or(0)]));
}

Literal Lowering::literal(NodeId node) {
  Form& form = lowered(node);
  if (form.literal) return *form.literal;
  if (!form.function || !builder_.positions(functions_[*form.function].var).small()) {
    return form.literal.emplace(nonzero(term(node)));
  }
  const Function& function = functions_[*form.function];
  Literal holds{function.var, 0};
  for (const int position : Bits{builder_.allowed(function.var)}) {
    if (function.values[position] != 0) holds.mask |= bit(position);
  }
  return form.literal.emplace(holds);
}

Literal Lowering::nonzero(Term x) { return !equals(builder_, x, builder_.constant(0)); }

std::optional<Literal> Lowering::as_truth(NodeId node) {
  if (graph_.low(node) < 0 || graph_.high(node) > 1) return std::nullopt;
  return literal(node);
}

std::optional<std::vector<WeightedLiteral>> Lowering::as_tally(std::span<const NodeId> nodes,
                                                               std::span<const Integer> weights) {
  std::vector<WeightedLiteral> literals;
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    const std::optional<Literal> literal = as_truth(nodes[at]);
    if (!literal || weights[at].bits() > 32) return std::nullopt;
    literals.push_back({*literal, weights[at].small()});
  }
  return literals;
}

Term Lowering::sum(std::span<const NodeId> nodes, std::span<const Integer> weights,
                   const Integer& offset) {
  if (builder_.may_sharpen() && nodes.size() > 2 && nodes.size() <= kLongestRule &&
      offset.bits() <= 32) {
    if (auto tally = as_tally(nodes, weights))
      return total_of(builder_, std::move(*tally), offset.small());
  }
  const Terms x = terms(nodes);
  Addends addends(x.size());
  for (std::size_t at = 0; at < x.size(); ++at) addends[at] = {x[at], weights[at]};
  return sum_of(builder_, std::move(addends), offset);
}

Terms Lowering::terms(std::span<const NodeId> nodes) {
  return mapped(nodes, [&](NodeId node) { return term(node); });
}

Literals Lowering::literals(std::span<const NodeId> nodes) {
  return mapped(nodes, [&](NodeId node) { return literal(node); });
}

void Lowering::narrow(NodeId node, const Bounds& bounds) {
  narrowed_node_ = node;
  narrowed_bounds_ = bounds;
  const Form& form = lowered(node);
  narrowed_node_ = {};
  const std::optional<Var> source = form.term ? std::nullopt : source_of(node);
  if (!source) return builder_.narrow(term(node), bounds.low, bounds.high);
  for (const std::int64_t position : positions_of(*source)) {
    const Integer value = value_at(node, position);
    if (value < bounds.low || value > bounds.high) {
      builder_.remove(builder_.positions(*source), position, position);
    }
  }
}

// The rule that defines a node works better if it knows from the start what is asked of it.
Term Lowering::new_result(NodeId node) {
  const Term result = builder_.variable(graph_.low(node), graph_.high(node));
  if (node == narrowed_node_) builder_.narrow(result, narrowed_bounds_.low, narrowed_bounds_.high);
  return result;
}

}  // namespace pzl::backtrack
