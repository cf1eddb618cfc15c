// The nodes that are truth values, and the constraints.
#include "base/mapped.hpp"
#include "engine/sat/node_gates.hpp"
#include "engine/sat/relations.hpp"

namespace pzl::sat {

// The commonest tests of all need no table.
bool NodeGates::is_plain_test(NodeId node) const {
  const std::span<const NodeId> x = graph_.operands(node);
  const Op op = graph_.op(node);
  if (op == Op::Not) return is_plain_test(x[0]);
  return op == Op::Taken ||
         (op == Op::Equal && graph_.op(x[0]) == Op::Unknown && graph_.is_constant(x[1]));
}

Literal NodeGates::is_true(NodeId node) {
  if (truths_[node] != 0) return truths_[node];
  if (!is_plain_test(node)) return -numbers_.equals(number(node), 0);
  const std::span<const NodeId> x = graph_.operands(node);
  if (graph_.op(node) == Op::Not) return -is_true(x[0]);
  if (graph_.op(node) == Op::Equal) return numbers_.equals(number(x[0]), graph_.low(x[1]));
  return slots_.literal(
      {leaf_slot(model_, node), static_cast<SlotValue>(graph_.data(node)[1].small())});
}

Literals NodeGates::truths(std::span<const NodeId> nodes) {
  return mapped(nodes, [&](NodeId node) { return is_true(node); });
}

Literal NodeGates::connected(Network network, Needs needs, Literal is_balanced) {
  if (!cuts_) return circuit_.both(is_balanced, connected_gate(circuit_, network));
  return circuit_.claim(needs, [&](Guards guards) {
    circuit_.require_any({-guards.holds, is_balanced});
    cuts_->connect(std::move(network), {guards.holds, circuit_.both(guards.fails, is_balanced)});
  });
}

Literal NodeGates::is_one_group(NodeId node) {
  const std::span<const Integer> ends = graph_.data(node);
  Network network{truths(graph_.operands(node))};
  network.arcs.resize(network.vertices.size());
  for (std::size_t end = 0; end < ends.size(); ++end)
    network.arcs[ends[end].small()].push_back({static_cast<std::uint32_t>(ends[end ^ 1].small())});
  for (NodeId member : graph_.operands(node)) {
    while (graph_.op(member) == Op::Not || graph_.op(member) == Op::Equal)
      member = graph_.operands(member)[0];
    if (graph_.op(member) != Op::Unknown || leaf_slot(model_, member) >= model_.cells.size()) break;
    const Point at = model_.cells[leaf_slot(model_, member)].at;
    network.places.emplace_back(at.x, at.y);
  }
  return connected(std::move(network), needs(node), kTrue);
}

// A tour is a permutation whose steps are connected.
Literal NodeGates::is_tour(NodeId node) {
  const std::vector<Number*> next = numbers(graph_.operands(node));
  const auto size = static_cast<std::uint32_t>(next.size());
  Network network{Literals(size, kTrue)};
  std::vector<Literals> entries(size);
  for (Number* step : next) {
    std::vector<Network::Arc>& arcs = network.arcs.emplace_back();
    const auto add = [&](std::uint32_t to) {
      circuit_.charge(0);
      arcs.push_back({to, numbers_.equals(*step, to)});
      entries[to].push_back(arcs.back().is_there);
    };
    for (const Integer& to : step->values) {
      if (to >= 0 && to < size) add(static_cast<std::uint32_t>(to.small()));
    }
    for (std::uint32_t to = 0; !step->is_listed() && to < size; ++to) add(to);
  }
  // If each index is entered, then no entry is spare.
  const Literal permutes =
      circuit_.all(mapped(entries, [&](const Literals& ways) { return circuit_.any(ways); }));
  return connected(std::move(network), needs(node), permutes);
}

void NodeGates::post(NodeId node, Guards guards) {
  const std::span<const NodeId> x = graph_.operands(node);
  const Op op = graph_.op(node);
  if (op == Op::Distinct) return post_distinct(sums_, numbers(x), guards);
  if (op == Op::Table && x.size() == 1 &&
      sums_.post_short_count(sum_of({{x[0], 1}}), graph_.data(node), guards))
    return;
  if (op == Op::Table) return post_table(numbers_, numbers(x), graph_.data(node), guards);
  sums_.post(sum_of({{x[0], 1}, {x[1], -1}}), op == Op::Equal ? Sums::Bound(0) : std::nullopt, 0,
             guards);
}

Literal NodeGates::divides(NodeId divisor, NodeId dividend) {
  if (graph_.is_constant(divisor) && graph_.low(divisor) != 0)
    return numbers_.equals(residue(dividend, abs(graph_.low(divisor))), 0);
  Number &a = number(divisor), &b = number(dividend);
  if (Number* listed = combined(Op::Divides, a, b)) return numbers_.equals(*listed, 1);
  const Bits left = math_.divide(numbers_.bits(b), numbers_.bits(a)).second;
  return math_.is_zero(math_.choose(numbers_.equals(a, 0), numbers_.bits(b), left));
}

Literal NodeGates::truth_gate(NodeId node) {
  const std::span<const NodeId> x = graph_.operands(node);
  const std::span<const Integer> d = graph_.data(node);
  switch (graph_.op(node)) {
    case Op::Equal:
      return sums_.test(sum_of({{x[0], 1}, {x[1], -1}}), 0, 0, needs(node));
    case Op::AtMost:
      return sums_.test(sum_of({{x[0], 1}, {x[1], -1}}), std::nullopt, 0, needs(node));
    case Op::Not:
      return -is_true(x[0]);
    case Op::And:
      return circuit_.all(truths(x));
    case Op::Or:
      return circuit_.any(truths(x));
    case Op::Divides:
      return divides(x[0], x[1]);
    case Op::Prime: {
      Number& n = number(x[0]);
      if (!n.is_listed()) return prime_gate(circuit_, n.bits, n.high);
      const auto test = [](const Integer& value) { return Integer(is_prime(value)); };
      return numbers_.equals(numbers_.map(n, mapped(n.values, test)), 1);
    }
    case Op::Distinct:
    case Op::Table:
      return circuit_.claim(needs(node), [&](Guards guards) { post(node, guards); });
    case Op::Runs: {
      const Literals filled = truths(x.first(d[0].small()));
      if (const auto runs = RunsAutomaton::of(graph_, node))
        return runs_gate(circuit_, filled, *runs);
      const auto bits = [&](NodeId length) { return numbers_.bits(number(length)); };
      return runs_gate(circuit_, filled, mapped(x.subspan(filled.size()), bits));
    }
    case Op::Connected:
      return is_one_group(node);
    case Op::Tour:
      return is_tour(node);
    case Op::Agree:
      return agree_gate(circuit_, truths(x), d);
    case Op::Linked:
      return is_linked(node);
    case Op::Acyclic:
      return is_acyclic(node);
    case Op::Closed:
      return is_closed(node);
    case Op::Constant:
    case Op::Unknown:
    case Op::Owner:
    case Op::Area:
    case Op::Together:
    case Op::Taken:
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
    case Op::Reach:
      break;
  }
  std::abort();
}

// A claim needs no literal of its own, until it is made a second time.
void NodeGates::require_truth(NodeId root, bool is_wanted, Literal guard) {
  for (std::vector pending{std::pair(root, is_wanted)}; !pending.empty();) {
    const auto [node, wanted] = pending.back();
    pending.pop_back();
    const Op op = graph_.op(node);
    const std::span<const NodeId> x = graph_.operands(node);
    const Guards guards = wanted ? Guards{guard, kFalse} : Guards{kFalse, guard};
    const bool is_new = !was_required_[node] && !is_built_[node] && !is_tabulated(node);
    was_required_[node] = true;
    if (op == Op::Not || (is_new && op == (wanted ? Op::And : Op::Or))) {
      for (const NodeId operand : x) pending.emplace_back(operand, wanted != (op == Op::Not));
    } else if (is_new && (op == Op::And || op == Op::Or)) {
      build(x);
      circuit_.require_some(wanted ? truths(x) : negated(truths(x)), guard);
    } else if (is_new &&
               (op == Op::Equal || op == Op::AtMost || op == Op::Distinct || op == Op::Table)) {
      build(x);
      post(node, guards);
    } else {
      const NodeId whole = node;
      build({&whole, 1});
      circuit_.tie(is_true(node), guards);
    }
  }
}

void NodeGates::require(const Constraint& constraint, Literal guard) {
  if (constraint.kind == Constraint::Kind::Other)
    return require_truth(constraint.terms[0], constraint.low == 1, guard);
  build(constraint.terms);
  if (constraint.kind == Constraint::Kind::Distinct)
    return post_distinct(sums_, numbers(constraint.terms), {guard});
  std::vector<WeightedNode> terms;
  for (std::size_t at = 0; at < constraint.terms.size(); ++at)
    terms.push_back({constraint.terms[at], constraint.weights[at]});
  Sum sum = sum_of(std::move(terms));
  if (constraint.kind == Constraint::Kind::Sum)
    return sums_.post(std::move(sum), constraint.low, constraint.high, {guard});
  Number& left = sums_.residue(std::move(sum), constraint.modulus);
  circuit_.require_any({-guard, numbers_.equals(left, constraint.low)});
}

}  // namespace pzl::sat
