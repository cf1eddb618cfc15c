#include "dsl/values/nodes.hpp"

#include <algorithm>
#include <utility>

#include "dsl/fault.hpp"
#include "dsl/limits.hpp"

namespace pzl::lang {
namespace {

constexpr std::size_t kLongestTakenApart = 32;

bool is_short(const Graph& graph, NodeId node, Op op) {
  return graph.op(node) == op && graph.operands(node).size() <= kLongestTakenApart;
}

void add_taken_apart(const Graph& graph, Op op, NodeId node, std::vector<NodeId>& operands) {
  if (is_short(graph, node, op)) {
    operands.insert(operands.end(), graph.operands(node).begin(), graph.operands(node).end());
  } else {
    operands.push_back(node);
  }
}

NodeId junction(Session& session, Op op, const std::vector<NodeId>& truths) {
  const NodeId idle = op == Op::And ? session.yes : session.no;
  const NodeId decisive = op == Op::And ? session.no : session.yes;
  std::vector<NodeId> operands;
  for (const NodeId truth : truths) {
    if (truth == decisive) return decisive;
    if (truth == idle) continue;
    if (truths.size() == 1) return truth;
    add_taken_apart(session.model.graph, op, truth, operands);
  }
  if (operands.size() <= 1) return operands.empty() ? idle : operands[0];
  return session.make(op, std::move(operands));
}

}  // namespace

void LinearSum::add(NodeId node, const Integer& weight) {
  const Graph& graph = session_.model.graph;
  if (!is_short(graph, node, Op::Sum) || session_.model.spellings.contains(node)) {
    nodes_.push_back(node);
    weights_.push_back(weight);
    return;
  }
  const std::span<const NodeId> terms = graph.operands(node);
  session_.budget.foresee(20 * nodes_.size());
  for (std::size_t i = 0; i < terms.size(); ++i) {
    session_.budget.work_on(weight, graph.data(node)[i]);
    nodes_.push_back(terms[i]);
    weights_.push_back(weight * graph.data(node)[i]);
  }
  offset_ += weight * graph.data(node).back();
}

NodeId LinearSum::finish() {
  weights_.push_back(offset_);
  return session_.make(Op::Sum, std::move(nodes_), std::move(weights_));
}

NodeId scaled(Session& session, NodeId node, const Integer& weight, const Integer& offset) {
  if (weight == 1 && offset == 0) return node;
  LinearSum sum(session);
  sum.add(node, weight);
  sum.add_constant(offset);
  return sum.finish();
}

NodeId product_node(Session& session, const std::vector<NodeId>& factors) {
  const Graph& graph = session.model.graph;
  Integer weight = 1;
  std::vector<NodeId> operands;
  for (const NodeId factor : factors) {
    if (graph.is_constant(factor)) {
      session.budget.work_on(weight, graph.low(factor));
      weight = within_digit_limit(weight * graph.low(factor));
    } else {
      add_taken_apart(graph, Op::Product, factor, operands);
    }
  }
  if (operands.empty()) return session.constant(weight);
  const NodeId product = operands.size() == 1 ? operands[0] : session.make(Op::Product, operands);
  return scaled(session, product, weight);
}

NodeId all_node(Session& session, const std::vector<NodeId>& truths) {
  return junction(session, Op::And, truths);
}

NodeId any_node(Session& session, const std::vector<NodeId>& truths) {
  return junction(session, Op::Or, truths);
}

NodeId not_node(Session& session, NodeId truth) {
  if (truth == session.yes) return session.no;
  return truth == session.no ? session.yes : session.make(Op::Not, {truth});
}

NodeId equal_node(Session& session, NodeId a, NodeId b) {
  return a == b ? session.yes : session.make(Op::Equal, {a, b});
}

NodeId less_node(Session& session, NodeId a, NodeId b) {
  if (a == b) return session.no;
  if (session.model.graph.is_constant(b)) {
    return session.make(Op::AtMost, {a, scaled(session, b, 1, -1)});
  }
  return session.make(Op::AtMost, {scaled(session, a, 1, 1), b});
}

NodeId between_node(Session& session, NodeId node, const Integer& low, const Integer& high) {
  const Graph& graph = session.model.graph;
  if (low > high) return session.no;
  if (low <= graph.low(node) && graph.high(node) <= high) return session.yes;
  return all_node(session, {session.make(Op::AtMost, {session.constant(low), node}),
                            session.make(Op::AtMost, {node, session.constant(high)})});
}

NodeId share_bottom(Session& session, std::span<Term> terms) {
  const Graph& graph = session.model.graph;
  if (terms.empty()) return session.one;
  if (std::ranges::all_of(terms, [&](const Term& t) { return t.bottom == terms[0].bottom; })) {
    return terms[0].bottom;
  }
  Integer multiple = 1;
  std::map<NodeId, NodeId> cofactors;  // For each unknown bottom, the product of the others.
  for (const Term& term : terms) {
    if (!graph.is_constant(term.bottom)) {
      cofactors.emplace(term.bottom, NodeId());
    } else if (const Integer& bottom = graph.low(term.bottom); bottom > 1) {
      session.budget.work_on(multiple, multiple);
      multiple = within_digit_limit(floor_div(multiple, gcd(multiple, bottom)) * bottom);
    }
  }
  NodeId before = session.one, after = session.one;
  for (auto& entry : cofactors) {
    entry.second = std::exchange(before, product_node(session, {before, entry.first}));
  }
  for (auto entry = cofactors.rbegin(); entry != cofactors.rend(); ++entry) {
    entry->second = product_node(session, {entry->second, after});
    after = product_node(session, {after, entry->first});
  }
  const NodeId shared = scaled(session, before, multiple);
  for (Term& term : terms) {
    const bool known = graph.is_constant(term.bottom);
    const Integer own = known ? std::max<Integer>(1, graph.low(term.bottom)) : 1;
    const NodeId top = product_node(session, {term.top, known ? before : cofactors[term.bottom]});
    term.top = scaled(session, top, floor_div(multiple, own));
    term.bottom = shared;
  }
  return shared;
}

void reduce_fraction(Session& session, NodeId& top, NodeId& bottom) {
  const Graph& graph = session.model.graph;
  if (bottom == session.one || !graph.is_constant(bottom) || !is_short(graph, top, Op::Sum)) return;
  Integer factor = graph.low(bottom);
  for (const Integer& weight : graph.data(top)) {
    session.budget.work_on(factor, weight);
    factor = gcd(factor, weight);
  }
  if (factor <= 1) return;
  std::vector<Integer> weights(graph.data(top).begin(), graph.data(top).end());
  for (Integer& weight : weights) weight = floor_div(weight, factor);
  top = session.make(Op::Sum, {graph.operands(top).begin(), graph.operands(top).end()}, weights);
  bottom = session.constant(floor_div(graph.low(bottom), factor));
}

const Integer& within_digit_limit(const Integer& number) {
  if (number.is_small() || number.bits() < 3 * limits::kDigits) return number;
  static const Integer too_long = power(10, limits::kDigits);
  if (abs(number) >= too_long) refuse_over("this integer", limits::kDigits, "digit");
  return number;
}

}  // namespace pzl::lang
