// The nodes that are numbers.
#include <array>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/normal/operations.hpp"
#include "engine/sat/node_gates.hpp"

namespace pzl::sat {

Number* NodeGates::combined(Op op, Number& a, Number& b) {
  const std::size_t most_pairs = circuit_.is_crowded() ? 256 : 8192;
  const std::size_t pairs = a.values.size() * b.values.size();
  const bool is_map = a.values.size() == 1 || b.values.size() == 1 || &a == &b;
  if (pairs == 0 || (pairs > most_pairs && !is_map)) return nullptr;
  return &numbers_.combine(a, b, [&](const Integer& left, const Integer& right) {
    std::array x{left, right};
    return operations::compute<Integer>(op, x, {});
  });
}

// For the operations that take their operands two at a time.
Number& NodeGates::folded(NodeId node) {
  const Op op = graph_.op(node);
  const std::vector<Number*> x = numbers(graph_.operands(node));
  Number* result = x[0];
  std::size_t done = 1;
  for (; done < x.size() && op != Op::Min && op != Op::Max; ++done) {
    Number* next = combined(op, *result, *x[done]);
    if (!next) break;
    result = next;
  }
  if (done == x.size()) return *result;
  const std::size_t width = width_for(graph_.low(node), graph_.high(node));
  Bits a = numbers_.bits(*result);
  for (; done < x.size(); ++done) {
    const Bits& b = numbers_.bits(*x[done]);
    if (op == Op::Product) a = math_.multiply(a, b, width);
    if (op == Op::Divide) a = math_.divide(a, b).first;
    if (op == Op::Modulo) a = math_.divide(a, b).second;
    if (op == Op::Power) a = math_.power(a, b, width);
    if (op == Op::Min) a = math_.choose(math_.at_most(a, b), a, b);
    if (op == Op::Max) a = math_.choose(math_.at_most(b, a), a, b);
  }
  return from_bits(node, std::move(a));
}

Number& NodeGates::from_bits(NodeId node, Bits bits) {
  return numbers_.from_bits(std::move(bits), graph_.low(node), graph_.high(node));
}

Number& NodeGates::magnitude(NodeId node) {
  Number& n = number(graph_.operands(node)[0]);
  if (!n.is_listed()) return from_bits(node, math_.magnitude(n.bits));
  if (n.values.size() <= Numbers::kMostDirect)
    return numbers_.map(n, mapped(n.values, [](const Integer& value) { return abs(value); }));
  return numbers_.extreme(std::array{&n, &numbers_.scaled(n, -1)}, true, 0, graph_.high(node));
}

// Exactly one of the conditions holds, and the result is its option.
Number& NodeGates::select(NodeId node, Literals conditions, std::vector<Number*> options) {
  std::size_t kept = 0;
  for (std::size_t at = 0; at < options.size(); ++at) {
    if (conditions[at] == kFalse) continue;
    conditions[kept] = conditions[at];
    options[kept++] = options[at];
  }
  options.resize(kept);
  // None is left only if the clauses cannot hold.
  if (kept <= 1) return kept == 1 ? *options[0] : numbers_.constant(graph_.low(node));
  if (!std::ranges::all_of(options, &Number::is_listed)) {
    Bits bits = numbers_.bits(*options[0]);
    for (std::size_t at = 1; at < kept; ++at)
      bits = math_.choose(conditions[at], numbers_.bits(*options[at]), bits);
    return from_bits(node, std::move(bits));
  }
  std::map<Integer, Literals> sources;
  for (std::size_t at = 0; at < kept; ++at) {
    circuit_.charge(options[at]->values.size());
    for (const Integer& value : options[at]->values) sources[value].push_back(conditions[at]);
  }
  Number& result = numbers_.fresh(mapped(sources, [](const auto& entry) { return entry.first; }));
  for (std::size_t at = 0; at < kept; ++at)
    sums_.post({{{options[at], 1}, {&result, -1}}}, 0, 0, {conditions[at]});
  if (sources.size() > Numbers::kMostDirect) return result;
  for (const auto& [value, ways] : sources) {
    if (ways.size() < kept) circuit_.require_some(ways, numbers_.equals(result, value));
  }
  return result;
}

Number& NodeGates::element(NodeId node) {
  const std::span<const NodeId> x = graph_.operands(node);
  Number& index = number(x[0]);
  std::vector<Number*> options = numbers(x.subspan(1));
  Literals conditions;
  for (std::size_t at = 0; at < options.size(); ++at)
    conditions.push_back(numbers_.equals(index, at));
  if (index.low < 0 || index.high >= options.size()) {
    conditions.push_back(-circuit_.any(conditions));
    options.push_back(&numbers_.constant(0));
  }
  return select(node, std::move(conditions), std::move(options));
}

Number& NodeGates::first_match(NodeId node) {
  const std::vector<Number*> x = numbers(graph_.operands(node));
  // The result is at least i if nothing before i matches.
  Literals order{kTrue};
  for (std::size_t at = 1; at < x.size(); ++at)
    order.push_back(circuit_.both(order.back(), -sums_.equal(*x[0], *x[at])));
  return numbers_.from_order(indices<Integer>(x.size()), std::move(order));
}

Number& NodeGates::number_gate(NodeId node) {
  const std::span<const NodeId> x = graph_.operands(node);
  const Op op = graph_.op(node);
  switch (op) {
    case Op::Unknown:
      return number(node);
    case Op::Sum:
    case Op::Digits: {
      std::vector<WeightedNode> terms;
      Integer offset;
      spread(node, 1, 0, terms, offset);
      Sum sum = sum_of(std::move(terms));
      sum.offset += offset;
      return sums_.total(std::move(sum));
    }
    case Op::Modulo:
      if (graph_.is_constant(x[1]) && graph_.low(x[1]) > 0) return residue(x[0], graph_.low(x[1]));
      return folded(node);
    case Op::Product:
    case Op::Divide:
    case Op::Power:
      return folded(node);
    case Op::Abs:
      return magnitude(node);
    case Op::Min:
    case Op::Max:
      if (!std::ranges::all_of(numbers(x), &Number::is_listed)) return folded(node);
      return numbers_.extreme(numbers(x), op == Op::Max, graph_.low(node), graph_.high(node));
    case Op::If:
      return select(node, {is_true(x[0]), -is_true(x[0])}, numbers(x.subspan(1)));
    case Op::Element:
      return element(node);
    case Op::Index:
      return first_match(node);
    case Op::Reach:
      return reach(node);
    case Op::Constant:
    case Op::Owner:
    case Op::Area:
    case Op::Together:
    case Op::Taken:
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
      break;  // They are tabulated, or truth values.
  }
  std::abort();
}

}  // namespace pzl::sat
