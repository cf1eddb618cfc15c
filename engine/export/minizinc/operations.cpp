// How each operation is spelt, when all its numbers fit.
#include <fmt/core.h>

#include <algorithm>

#include "base/wording.hpp"
#include "engine/export/minizinc/minizinc.hpp"

namespace pzl {
namespace {

// MiniZinc parses a chain of operators by recursion, so a long one is written as a list.
constexpr std::size_t kLongestOperatorChain = 40;

}  // namespace

std::string MiniZincExpressions::sum_text(const std::vector<Addend>& addends,
                                          const Integer& offset) {
  const bool is_list = addends.size() > kLongestOperatorChain;
  std::string text;
  for (const Addend& addend : addends) {
    const bool is_minus = addend.weight < 0;
    if (text.empty() || is_list) {
      text.append(text.empty() ? "" : ", ").append(is_minus ? "-" : "");
    } else {
      text += is_minus ? " - " : " + ";
    }
    if (abs(addend.weight) != 1) text.append(abs(addend.weight).str()).append(" * ");
    text += addend.text;
  }
  if (text.empty()) return offset.str();
  if (is_list) text = fmt::format("sum([{}])", text);
  return offset == 0 ? text
                     : fmt::format("{} {} {}", text, offset < 0 ? '-' : '+', abs(offset).str());
}

MiniZincExpressions::Phrase MiniZincExpressions::of_sum(NodeId node) const {
  const std::span<const NodeId> x = graph_.operands(node);
  const std::span<const Integer> d = graph_.data(node);
  const bool is_digits = graph_.op(node) == Op::Digits;
  std::vector<Addend> addends;
  for (std::size_t at = 0; at < x.size(); ++at) {
    addends.push_back(
        {is_digits ? power(d[0], x.size() - 1 - at) : d[at], number(x[at], Binding::Atom)});
  }
  return {sum_text(addends, is_digits ? 0 : d.back()), Binding::Sum};
}

// Valid if the node counts the cells that one piece covers, as `used` does.
PieceId MiniZincExpressions::piece_counted_by(NodeId node) const {
  const std::span<const NodeId> x = graph_.operands(node);
  const std::span<const Integer> d = graph_.data(node);
  if (graph_.op(node) != Op::Sum || x.size() != model_.cells.size() || d.back() != 0) return {};
  NodeId name;
  for (std::size_t at = 0; at < x.size(); ++at) {
    if (d[at] != 1 || graph_.op(x[at]) != Op::Equal) return {};
    const std::span<const NodeId> sides = graph_.operands(x[at]);
    if (at == 0) name = sides[1];
    if (graph_.op(sides[0]) != Op::Owner || sides[1] != name || !graph_.is_constant(name))
      return {};
  }
  for (PieceId piece(0); piece < model_.pieces.size(); ++piece.index) {
    if (graph_.low(name) == model_.pieces[piece].name.index) return piece;
  }
  return {};
}

std::string MiniZincExpressions::copies_of(PieceId piece) {
  std::string& name = copies_[piece];
  if (!name.empty()) return name;
  const auto first = model_.placements.begin();
  const auto begin = std::ranges::lower_bound(model_.placements, piece, {}, &Placement::piece);
  const auto end = std::ranges::upper_bound(model_.placements, piece, {}, &Placement::piece);
  name = define(
      fmt::format("0..{}", model_.cells.size() / model_.pieces[piece].shape.size()),
      fmt::format("sum(p in {}..{})({}[p])", begin - first + 1, end - first, names_.own("placed")));
  return name;
}

// `div` and `mod` are right as they are when nothing is negative and the divisor is not 0.
MiniZincExpressions::Phrase MiniZincExpressions::of_division(bool wants_remainder,
                                                             const std::string& dividend,
                                                             bool is_natural, NodeId divisor) {
  if (is_natural && graph_.low(divisor) > 0) {
    return {fmt::format("{} {} {}", dividend, wants_remainder ? "mod" : "div",
                        number(divisor, Binding::Atom)),
            Binding::Product};
  }
  return {helpers_.call(wants_remainder ? "floor_mod" : "floor_div",
                        fmt::format("{}, {}", dividend, number(divisor)))};
}

MiniZincExpressions::Phrase MiniZincExpressions::of_negation(NodeId node) const {
  const Op op = graph_.op(node);
  const std::span<const NodeId> x = graph_.operands(node);
  if ((op == Op::Equal || op == Op::AtMost) && !is_wide(x[0]) && !is_wide(x[1])) {
    return {fmt::format("{} {} {}", number(x[0], Binding::Sum), op == Op::Equal ? "!=" : ">",
                        number(x[1], Binding::Sum)),
            Binding::Comparison, true};
  }
  return {"not " + truth(node, Binding::Atom), Binding::Comparison, true};
}

MiniZincExpressions::Phrase MiniZincExpressions::phrase_of(NodeId node) {
  const Op op = graph_.op(node);
  const std::span<const Integer> d = graph_.data(node);
  const std::span<const NodeId> x = graph_.operands(node);
  const auto call = [&](std::string_view name, const std::string& first,
                        const std::string& second) {
    return Phrase{helpers_.call(name, fmt::format("{}, {}", first, second)), Binding::Atom, true};
  };
  const auto number_as_atom = [&](NodeId factor) { return number(factor, Binding::Atom); };
  switch (op) {
    case Op::Constant:
      if (graph_.sort(node) == Sort::Truth)
        return {d[0] == 0 ? "false" : "true", Binding::Atom, true};
      return {names_.value(graph_.sort(node), d[0]), d[0] < 0 ? Binding::Sum : Binding::Atom};
    case Op::Unknown:
      return {names_.unknown(leaf_slot(model_, node))};
    // The export's section on pieces defines these, with cells and placements counted from 1.
    case Op::Owner:
    case Op::Area:
      return {fmt::format("{}({})", op == Op::Owner ? "owner_of" : "area_of", (d[0] + 1).str())};
    case Op::Together:
    case Op::Taken:
      return {fmt::format("{}({}, {})", op == Op::Together ? "together" : "lies_on",
                          (d[0] + 1).str(), (d[1] + 1).str()),
              Binding::Atom, true};
    case Op::Sum:
    case Op::Digits:
      if (const PieceId piece = piece_counted_by(node); piece.valid())
        return {sum_text({{model_.pieces[piece].shape.size(), copies_of(piece)}}, 0),
                Binding::Product};
      return of_sum(node);
    case Op::Product:
      // The library's `product` fails under `not`.
      return {joined(x, number_as_atom, " * "), Binding::Product};
    case Op::Divide:
    case Op::Modulo:
      if (const PieceId piece = piece_counted_by(x[0]);
          piece.valid() && op == Op::Divide && graph_.is_constant(x[1]) &&
          graph_.low(x[1]) == model_.pieces[piece].shape.size())
        return {copies_of(piece)};
      return of_division(op == Op::Modulo, number(x[0], Binding::Atom), graph_.low(x[0]) >= 0,
                         x[1]);
    case Op::Power: {
      const bool is_unit = graph_.low(x[0]) >= -1 && graph_.high(x[0]) <= 1;
      const Integer top = is_unit ? 2 : graph_.high(x[1]);
      return {helpers_.call("raised",
                            fmt::format("{}, {}, {}", number(x[0]), number(x[1]), top.str()))};
    }
    case Op::Abs:
      return {fmt::format("abs({})", number(x[0]))};
    case Op::Min:
    case Op::Max:
      return {fmt::format("{}({})", op == Op::Min ? "min" : "max", numbers(x))};
    case Op::If:
      return {fmt::format("if {} then {} else {} endif", truth(x[0]), number(x[1]), number(x[2]))};
    case Op::Element:
    case Op::Index:
      return {helpers_.call(op == Op::Element ? "entry_at" : "first_index",
                            fmt::format("{}, {}", numbers(x.subspan(1)), number(x[0])))};
    case Op::Equal:
    case Op::AtMost: {
      const bool turn = op == Op::Equal && graph_.is_constant(x[0]);
      return {fmt::format("{} {} {}", number(x[turn], Binding::Sum),
                          op == Op::Equal ? "=" : "<=", number(x[!turn], Binding::Sum)),
              Binding::Comparison, true};
    }
    case Op::Not:
      return of_negation(x[0]);
    case Op::And:
    case Op::Or:
      if (x.size() > kLongestOperatorChain) {
        return {fmt::format("{}({})", op == Op::And ? "forall" : "exists", truths(x)),
                Binding::Atom, true};
      }
      return {joined(
                  x, [&](NodeId term) { return truth(term, Binding::Comparison); },
                  op == Op::And ? " /\\ " : " \\/ "),
              Binding::Logic, true};
    case Op::Divides:
      if (graph_.low(x[0]) <= 0) return call("is_multiple", number(x[1]), number(x[0]));
      return {
          fmt::format("{} mod {} = 0", number(x[1], Binding::Atom), number(x[0], Binding::Atom)),
          Binding::Comparison, true};
    case Op::Prime:
      return call("is_prime", number(x[0]), std::max<Integer>(graph_.high(x[0]), 1).str());
    case Op::Distinct:
      return {helpers_.call("all_different", numbers(x)), Binding::Atom, true};
    case Op::Table: {
      const std::optional<std::string> rows = rows_argument(graph_, node, names_);
      return rows ? call("is_row", numbers(x), *rows) : Phrase{"false", Binding::Atom, true};
    }
    case Op::Runs: {
      const auto size = static_cast<std::size_t>(d[0].small());
      return call("has_runs", truths(x.first(size)), numbers(x.subspan(size)));
    }
    case Op::Connected:
      return call("is_connected", truths(x), neighbours_argument(graph_, node));
    case Op::Tour:
      return {helpers_.call("is_tour", numbers(x)), Binding::Atom, true};
    case Op::Linked:
    case Op::Acyclic:
    case Op::Closed:
    case Op::Reach:
      return of_network(node);
    case Op::Agree:
      return call("colours_agree", truths(x), colours_argument(graph_, node));
  }
  std::abort();
}

}  // namespace pzl
