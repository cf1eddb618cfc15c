// Expressions of one variable, such as `x % 2 == 0` or `area(c) > 3`, worked out for each position.
#include <algorithm>
#include <array>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/backtrack/compile/lowering.hpp"
#include "engine/normal/operations.hpp"

namespace pzl::backtrack {

// The variable whose position gives the value of a lowered node, if that can be listed.
std::optional<Var> Lowering::source_of(NodeId node) const {
  const Form& form = forms_[node];
  if (form.function) return functions_[*form.function].var;
  if (form.literal && graph_.low(node) >= 0 && graph_.high(node) <= 1) return form.literal->var;
  return form.term && form.term->small() ? std::optional(form.term->var) : std::nullopt;
}

Integer Lowering::value_at(NodeId node, std::int64_t position) const {
  if (graph_.is_constant(node)) return graph_.low(node);
  const Form& form = forms_[node];
  if (form.function) return functions_[*form.function].values[position];
  if (form.literal && graph_.low(node) >= 0 && graph_.high(node) <= 1) {
    return (form.literal->mask >> position) & 1;
  }
  return form.term.value_or(Term()).base + position;
}

std::vector<std::int64_t> Lowering::positions_of(Var var) const {
  if (!builder_.positions(var).small()) return indices<std::int64_t>(builder_.slots().span(var));
  std::vector<std::int64_t> positions;
  positions.reserve(size_of(builder_.allowed(var)));
  for (const int position : Bits{builder_.allowed(var)}) positions.push_back(position);
  return positions;
}

std::optional<Lowering::Form> Lowering::tabulate(NodeId node) {
  const std::span<const NodeId> operands = graph_.operands(node);
  std::optional<Var> shared;
  for (const NodeId operand : operands) {
    if (graph_.is_constant(operand)) continue;
    const std::optional<Var> source = source_of(operand);
    if (!source || (shared && shared != source)) return std::nullopt;
    shared = source;
  }
  // A literal takes no room, and spares a variable and a rule.
  const bool is_truth = gives_truth(graph_.op(node));
  if (!shared || (table_budget_ < 0 && !is_truth)) return std::nullopt;
  const std::vector<std::int64_t> positions = positions_of(*shared);
  Function function{*shared, std::vector<Integer>(positions.back() + 1)};
  std::vector<Integer> x(operands.size());
  for (const std::int64_t position : positions) {
    stop_.throw_if_requested();
    for (std::size_t at = 0; at < x.size(); ++at) x[at] = value_at(operands[at], position);
    function.values[position] = operations::compute<Integer>(graph_.op(node), x, graph_.data(node));
  }
  if (!is_truth || !builder_.positions(*shared).small()) return add_function(std::move(function));
  Literal holds{*shared, 0};
  for (const std::int64_t position : positions) {
    if (function.values[position] != 0) holds.mask |= bit(position);
  }
  return Form{.literal = holds};
}

Lowering::Form Lowering::add_function(Function function) {
  table_budget_ -= std::ssize(function.values);
  functions_.push_back(std::move(function));
  return {.function = static_cast<std::uint32_t>(functions_.size() - 1)};
}

Term Lowering::materialise(const Function& function) {
  const std::vector<std::int64_t> positions = positions_of(function.var);
  const std::vector<Integer>& values = function.values;
  const Integer base = values[positions[0]] - positions[0];
  Bounds range{values[positions[0]], values[positions[0]]};
  bool is_shift = base.bits() < kMachineBits;
  for (const std::int64_t position : positions) {
    range = {std::min(range.low, values[position]), std::max(range.high, values[position])};
    is_shift = is_shift && values[position] == base + position;
  }
  const Term source = builder_.positions(function.var);
  if (is_shift) return {source.var, source.width, base.small()};
  if (range.low == range.high) return builder_.constant(range.low);
  const Term result = builder_.variable(range.low, range.high);
  if (source.small() && result.small()) {
    std::array<Mask, 64> partners{};
    for (const std::int64_t at : positions) partners[at] = bit(values[at].small() - result.base);
    post_relation(builder_, source.var, result.var, partners);
  } else {
    const Terms entries = mapped(values, [&](const Integer& n) { return builder_.constant(n); });
    post_element(builder_, source, entries, result);
  }
  return result;
}

}  // namespace pzl::backtrack
