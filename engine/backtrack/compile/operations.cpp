// Which rule defines each operation. One that has none here is evaluated when its operands are
// fixed.
#include "engine/normal/operations.hpp"

#include <algorithm>
#include <array>

#include "engine/backtrack/compile/lowering.hpp"
#include "engine/normal/automata.hpp"

namespace pzl::backtrack {
namespace {

// Past this, arithmetic on bounds costs more than it can save.
constexpr std::size_t kMostBoundBits = 40'000;
// The most comparisons that one operation is spelt out as.
constexpr std::size_t kMostComparisons = 1000;

Literal all_of(Builder& builder, Literals literals) {
  for (Literal& literal : literals) literal = !literal;
  return !any_of(builder, std::move(literals));
}

bool has_vast_bounds(const Graph& graph, NodeId node) {
  return std::max(graph.low(node).bits(), graph.high(node).bits()) > kMostBoundBits;
}

}  // namespace

Term Lowering::evaluated(NodeId node) {
  const Term result = new_result(node);
  post_evaluation(builder_, graph_.op(node), terms(graph_.operands(node)), graph_.data(node),
                  result);
  return result;
}

Term Lowering::lower_selection(NodeId node) {
  const std::span<const NodeId> x = graph_.operands(node);
  const Term result = new_result(node);
  if (graph_.op(node) == Op::If) {
    post_element(builder_, number_of(builder_, literal(x[0])), {term(x[2]), term(x[1])}, result);
    return result;
  }
  const Term subject = term(x[0]);
  if (graph_.op(node) == Op::Index) {
    post_index(builder_, subject, terms(x.subspan(1)), result);
  } else {
    post_element(builder_, subject, terms(x.subspan(1)), result);
  }
  return result;
}

Lowering::Form Lowering::lower_operation(NodeId node) {
  const std::span<const NodeId> x = graph_.operands(node);
  if (std::ranges::any_of(x, [&](NodeId id) { return has_vast_bounds(graph_, id); })) return {};
  switch (graph_.op(node)) {
    case Op::Constant:
      return {.term = builder_.constant(graph_.low(node))};
    case Op::Unknown:
    case Op::Owner:
    case Op::Area:
    case Op::Together:
    case Op::Taken:
      return lower_leaf(node);
    case Op::Sum:
      return {.term = lower_sum(node)};
    case Op::Digits:
      return {.term = lower_digits(node)};
    case Op::Product:
    case Op::Divide:
    case Op::Modulo:
    case Op::Power:
    case Op::Abs:
    case Op::Min:
    case Op::Max:
      return {.term = lower_arithmetic(node)};
    case Op::If:
    case Op::Element:
    case Op::Index:
      return {.term = lower_selection(node)};
    case Op::Equal:
    case Op::AtMost: {
      const Terms sides = terms(x);
      return {.literal =
                  (graph_.op(node) == Op::Equal ? equals : at_most)(builder_, sides[0], sides[1])};
    }
    case Op::Not:
      return {.literal = !literal(x[0])};
    case Op::And:
      return {.literal = all_of(builder_, literals(x))};
    case Op::Or:
      return {.literal = any_of(builder_, literals(x))};
    case Op::Divides: {
      if (graph_.low(x[0]) < 1) return {};
      const Terms sides = terms(x);
      return {.literal = !nonzero(remainder_of(builder_, sides[1], sides[0]))};
    }
    case Op::Distinct:
      return {.literal = lower_distinct(node)};
    case Op::Table:
      return {.literal = lower_table(node)};
    case Op::Runs:
      return {.literal = lower_runs(node)};
    case Op::Connected: {
      const Literal holds = nonzero(evaluated(node));
      post_connected(builder_, holds, literals(x), graph_.data(node));
      return {.literal = holds};
    }
    case Op::Tour: {
      const Terms next = terms(x);
      if (std::ranges::any_of(next, &Term::huge)) return {};
      const Literal holds = nonzero(evaluated(node));
      post_tour(builder_, holds, next);
      return {.literal = holds};
    }
    case Op::Linked:
    case Op::Acyclic:
    case Op::Closed:
      return {.literal = lower_network(node)};
    case Op::Reach:
      return lower_reach(node);
    case Op::Prime:
    case Op::Agree:
      break;
  }
  return {};
}

Term Lowering::lower_sum(NodeId node) {
  const std::span<const NodeId> operands = graph_.operands(node);
  const std::span<const Integer> data = graph_.data(node);
  const bool in_words = std::max(graph_.low(node).bits(), graph_.high(node).bits()) <= kMachineBits;
  if (operands.size() == 1 && data[0] == 1 && in_words) {
    const Term x = term(operands[0]);
    if (!x.huge()) return {x.var, x.width, x.base + data[1].small()};
  }
  return sum(operands, data, data.back());
}

std::optional<Term> Lowering::lower_digits(NodeId node) {
  constexpr std::size_t kMostWeightBits = 4096;
  const std::span<const NodeId> x = graph_.operands(node);
  const Integer& base = graph_.data(node)[0];
  if (abs(base) > 1 && x.size() * base.bits() > kMostWeightBits) return std::nullopt;
  Addends addends(x.size());
  Integer weight = 1;
  for (std::size_t at = x.size(); at-- > 0; weight *= base) addends[at] = {term(x[at]), weight};
  return sum_of(builder_, std::move(addends));
}

// An operation on two Small terms, with a Small result, is a table of three columns.
std::optional<Term> Lowering::lower_small_pair(NodeId node) {
  const Terms x = terms(graph_.operands(node));
  if (x.size() != 2 || !x[0].small() || !x[1].small() || table_budget_ < 0 ||
      graph_.high(node) - graph_.low(node) >= 64 || graph_.low(node).bits() >= kMachineBits) {
    return std::nullopt;
  }
  std::vector<Integer> rows;
  for (const int first : Bits{builder_.allowed(x[0].var)}) {
    for (const int second : Bits{builder_.allowed(x[1].var)}) {
      std::array<Integer, 2> pair{x[0].base + first, x[1].base + second};
      rows.insert(rows.end(), pair.begin(), pair.end());
      rows.push_back(operations::compute<Integer>(graph_.op(node), pair, {}));
    }
  }
  table_budget_ -= std::ssize(rows);
  const Term result = new_result(node);
  post_table(builder_, {x[0], x[1], result}, rows);
  return result;
}

Term Lowering::lower_arithmetic(NodeId node) {
  if (const std::optional<Term> result = lower_small_pair(node)) return *result;
  const std::span<const NodeId> operands = graph_.operands(node);
  Terms x = terms(operands);
  Op op = graph_.op(node);
  if (op == Op::Min || op == Op::Max) return extreme_of(builder_, op, std::move(x));
  if (op == Op::Modulo && graph_.low(operands[1]) > 0) return remainder_of(builder_, x[0], x[1]);
  if (op == Op::Product) {
    if (operands.front() != operands.back()) return product_of(builder_, std::move(x));
    op = Op::Power;
    x = {x[0], builder_.constant(x.size())};
  }
  const Term result = new_result(node);
  post_arithmetic(builder_, op, x, result);
  post_evaluation(builder_, op, std::move(x), {}, result);
  return result;
}

std::optional<Literal> Lowering::lower_distinct(NodeId node) {
  const Terms x = terms(graph_.operands(node));
  if (x.size() * x.size() > 2 * kMostComparisons) return std::nullopt;
  Literals clashes;
  for (std::size_t b = 0; b < x.size(); ++b) {
    for (std::size_t a = 0; a < b; ++a) clashes.push_back(equals(builder_, x[a], x[b]));
  }
  return !any_of(builder_, std::move(clashes));
}

std::optional<Literal> Lowering::lower_table(NodeId node) {
  const Terms x = terms(graph_.operands(node));
  std::span<const Integer> rows = graph_.data(node);
  if (rows.size() > kMostComparisons) return std::nullopt;
  Literals matches;
  for (; !rows.empty(); rows = rows.subspan(x.size())) {
    Literals entries(x.size());
    for (std::size_t at = 0; at < x.size(); ++at) {
      entries[at] = equals(builder_, x[at], builder_.constant(rows[at]));
    }
    matches.push_back(x.size() == 1 ? entries[0] : all_of(builder_, std::move(entries)));
  }
  return any_of(builder_, std::move(matches));
}

std::optional<Literal> Lowering::lower_runs(NodeId node) {
  const std::optional<std::vector<Integer>> lengths = run_lengths(graph_, node);
  if (!lengths) return std::nullopt;
  const std::span<const NodeId> x = graph_.operands(node);
  const Literal holds = nonzero(evaluated(node));
  post_runs(builder_, holds, literals(x.first(x.size() - lengths->size())), *lengths);
  return holds;
}

}  // namespace pzl::backtrack
