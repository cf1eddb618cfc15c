#include <fmt/core.h>

#include <algorithm>

#include "engine/model/names.hpp"
#include "engine/reasons/link_words.hpp"
#include "engine/reasons/words.hpp"

namespace pzl {
namespace {

// How tightly an expression holds together, as in the language.
enum class Binding { If, Or, And, Not, Comparison, Sum, Product, Power, Atom };

class ExpressionWriter {
 public:
  explicit ExpressionWriter(const Model& model) : model_(model), graph_(model.graph) {}

  // In brackets if it binds less tightly than `least`.
  std::string write(NodeId node, Binding least = Binding::If) {
    const bool is_compound = !graph_.operands(node).empty();
    if (is_compound && nodes_left_ <= 0) return "...";
    --nodes_left_;
    const Phrase phrase = phrase_of(node);
    return phrase.binding < least ? fmt::format("({})", phrase.text) : phrase.text;
  }

  std::string list(std::span<const NodeId> nodes) {
    return fmt::format("[{}]", series(nodes, ", ", Binding::If));
  }

  std::string sum(std::span<const NodeId> terms, std::span<const Integer> weights,
                  const Integer& constant) {
    const auto signed_term = [&](std::size_t i) {
      const Integer size = abs(weights[i]);
      const bool minus = weights[i].sign() < 0;
      return fmt::format("{}{}{}", i == 0 ? (minus ? "-" : "") : (minus ? "- " : "+ "),
                         size == 1 ? "" : number(size) + " * ", write(terms[i], Binding::Product));
    };
    std::string text = sum_of_links(terms, weights);
    if (text.empty()) text = elided(terms.size(), kMostEntries, signed_term, " ");
    if (terms.empty()) return number(constant);
    if (constant == 0) return text;
    return fmt::format("{} {} {}", text, constant.sign() < 0 ? '-' : '+', number(abs(constant)));
  }

 private:
  static constexpr std::size_t kMostEntries = 9;

  struct Phrase {
    std::string text;
    Binding binding = Binding::Atom;
  };

  static std::string number(const Integer& value) { return one_line(value.str(), 60); }

  // Empty unless the terms are links that have a name.
  std::string sum_of_links(std::span<const NodeId> terms, std::span<const Integer> weights) const {
    const std::optional<LinkSet> links = link_sum(model_, terms, weights);
    const std::string name = links ? links->name(model_) : "";
    if (name.empty()) return "";
    return (links->by_value ? "sum(" : "count(l != 0 for l in ") + name + ')';
  }

  Phrase alternatives(std::span<const NodeId> x) {
    const std::optional<LinkSet> links = link_set(model_, x);
    const std::string name = links ? links->name(model_) : "";
    return name.empty() ? infix(x, " or ", Binding::Or) : call("any", "l != 0 for l in " + name);
  }

  Phrase area(NodeId reach) {
    const auto [start, among] = region_share(model_, reach);
    return call("area", cell_name(model_, start),
                among.empty() ? "" : cell_list_text(model_, among));
  }

  Phrase first_index(std::span<const NodeId> x) {
    const std::string entries = list(x.subspan(1));
    const auto is_truth = [&](NodeId node) { return graph_.sort(node) == Sort::Truth; };
    if (graph_.high(x[0]) == 0 && std::ranges::all_of(x, is_truth)) return call("leading", entries);
    return call("index", entries, write(x[0]));
  }

  std::string series(std::span<const NodeId> nodes, std::string_view separator, Binding least) {
    return elided(
        nodes.size(), nodes_left_ > 0 ? kMostEntries : 4,
        [&](std::size_t i) { return write(nodes[i], least); }, separator);
  }

  Phrase infix(std::span<const NodeId> nodes, std::string_view word, Binding binding) {
    return {series(nodes, word, static_cast<Binding>(static_cast<int>(binding) + 1)), binding};
  }

  // Reads `3 == a` as `a == 3`.
  Phrase equality(std::span<const NodeId> sides, std::string_view word) {
    const NodeId swapped[] = {sides[1], sides[0]};
    return infix(graph_.is_constant(sides[0]) ? std::span<const NodeId>(swapped) : sides, word,
                 Binding::Comparison);
  }

  Phrase call(std::string_view name, const std::string& first, const std::string& second = "") {
    return {fmt::format("{}({}{}{})", name, first, second.empty() ? "" : ", ", second)};
  }

  std::string cell(const Integer& index) const { return cell_name(model_, CellId(index.small())); }

  Phrase constant(NodeId node) const {
    const Integer& value = graph_.low(node);
    const std::string name = one_line(value_name(model_, graph_.sort(node), value), 60);
    if (graph_.sort(node) == Sort::Text) return {fmt::format("\"{}\"", name)};
    return {name, value.sign() < 0 ? Binding::Product : Binding::Atom};
  }

  Phrase negation(NodeId denied) {
    const std::span<const NodeId> sides = graph_.operands(denied);
    if (graph_.op(denied) == Op::Equal && !together_cells(model_, denied))
      return equality(sides, " != ");
    if (graph_.op(denied) == Op::AtMost) return ordering(denied, " > ", " >= ");
    return {"not " + write(denied, Binding::Not), Binding::Not};
  }

  Phrase ordering(NodeId node, std::string_view plain, std::string_view strict) {
    const Spelling* spelling = spelling_of(model_, node);
    return infix(spelling ? spelling->parts : graph_.operands(node), spelling ? strict : plain,
                 Binding::Comparison);
  }

  std::string named_lookup(const Spelling& spelling) {
    std::string text;
    std::string_view rest = spelling.pattern;
    for (const NodeId index : spelling.parts) {
      const std::size_t gap = rest.find("{}");
      text.append(rest.substr(0, gap)).append(write(index));
      rest.remove_prefix(gap + 2);
    }
    return text.append(rest);
  }

  // The graph has `[[a, b][j], [c, d][j]][i]` for `[[a, b], [c, d]][i][j]`.
  std::string lookup(NodeId index, std::span<const NodeId> entries) {
    const auto is_row = [&](NodeId entry) {
      return graph_.op(entry) == Op::Element &&
             graph_.operands(entry)[0] == graph_.operands(entries[0])[0];
    };
    if (entries.empty() || !std::ranges::all_of(entries, is_row)) {
      const std::string text = list(entries);
      return fmt::format("{}[{}]", text, write(index));
    }
    const std::string rows = elided(entries.size(), 4, [&](std::size_t i) {
      return list(graph_.operands(entries[i]).subspan(1));
    });
    const std::string first = write(index);
    return fmt::format("[{}][{}][{}]", rows, first, write(graph_.operands(entries[0])[0]));
  }

  Phrase table(std::span<const NodeId> x, std::span<const Integer> d) {
    const auto row = [&](std::size_t i) {
      const std::string entries = elided(x.size(), kMostEntries, [&](std::size_t j) {
        return value_name(model_, graph_.sort(x[j]), d[i * x.size() + j]);
      });
      return x.size() == 1 ? entries : fmt::format("[{}]", entries);
    };
    return {fmt::format("{} in [{}]", x.size() == 1 ? write(x[0], Binding::Sum) : list(x),
                        elided(d.size() / x.size(), x.size() == 1 ? kMostEntries : 4, row)),
            Binding::Comparison};
  }

  Phrase conditional(std::span<const NodeId> x) {
    const std::string chosen = write(x[1], Binding::Or);
    const std::string condition = write(x[0], Binding::Or);
    return {fmt::format("{} if {} else {}", chosen, condition, write(x[2])), Binding::If};
  }

  // The budget of nodes is spent from left to right, so no two operands are written in one call:
  // compilers differ in which argument they work out first.
  Phrase phrase_of(NodeId node) {
    const std::span<const NodeId> x = graph_.operands(node);
    const std::span<const Integer> d = graph_.data(node);
    switch (graph_.op(node)) {
      case Op::Constant:
        return constant(node);
      case Op::Unknown:
        return {slot_name(model_, leaf_slot(model_, node))};
      case Op::Owner:
        return call("owner", cell(d[0]));
      case Op::Area:
        return call("area", cell(d[0]));
      case Op::Together:
        return call("together", cell(d[0]), cell(d[1]));
      case Op::Taken:
        return {placement_name(model_, PlacementId(d[1].small())), Binding::If};
      case Op::Sum:
        if (const Spelling* spelling = spelling_of(model_, node))
          return {spelling->pattern, Binding::Product};
        if (std::string links = sum_of_links(x, d); !links.empty() && d.back() == 0) return {links};
        return {sum(x, d, d.back()), Binding::Sum};
      case Op::Digits:
        return call("number", list(x), d[0] == 10 ? "" : number(d[0]));
      case Op::Product:
        return infix(x, " * ", Binding::Product);
      case Op::Divide:
        return {infix(x, " // ", Binding::Product).text, Binding::Sum};
      case Op::Modulo:
        return {infix(x, " % ", Binding::Product).text, Binding::Sum};
      case Op::Power:
        return infix(x, " ** ", Binding::Power);
      case Op::Abs:
        return call("abs", write(x[0]));
      case Op::Min:
        return call("min", list(x));
      case Op::Max:
        return call("max", list(x));
      case Op::If:
      case Op::Element:
        if (const Spelling* spelling = spelling_of(model_, node)) return {named_lookup(*spelling)};
        return graph_.op(node) == Op::If ? conditional(x) : Phrase{lookup(x[0], x.subspan(1))};
      case Op::Index:
        return first_index(x);
      case Op::Equal:
        if (const auto cells = together_cells(model_, node))
          return call("together", cell_name(model_, (*cells)[0]), cell_name(model_, (*cells)[1]));
        return equality(x, " == ");
      case Op::AtMost:
        return ordering(node, " <= ", " < ");
      case Op::Not:
        return negation(x[0]);
      case Op::And:
        if (const NodeId network = loop_network(model_, node); network.valid())
          return call("loop", network_text(model_, network));
        return infix(x, " and ", Binding::And);
      case Op::Or:
        return alternatives(x);
      case Op::Divides:
        return infix(x, " divides ", Binding::Comparison);
      case Op::Prime:
        return call("prime", write(x[0]));
      case Op::Distinct:
        return call("distinct", list(x));
      case Op::Table:
        return table(x, d);
      case Op::Runs: {
        const std::string line = list(x.first(d[0].small()));
        return call("runs", line, list(x.subspan(d[0].small())));
      }
      case Op::Connected:
        return call("connected", list(x));
      case Op::Tour:
        return call("circuit", list(x));
      case Op::Linked:
        return call("connected", network_text(model_, node));
      case Op::Acyclic:
        return call("acyclic", network_text(model_, node));
      case Op::Closed:
        return {"no border lies inside a region", Binding::If};
      case Op::Reach:
        return area(node);
      case Op::Agree:
        return call("agree", list(x));
    }
    return {};
  }

  const Model& model_;
  const Graph& graph_;
  int nodes_left_ = 48;  // Also bounds the recursion.
};

}  // namespace

const Spelling* spelling_of(const Model& model, NodeId node) {
  const auto found = model.spellings.find(node);
  return found == model.spellings.end() ? nullptr : &found->second;
}

std::string expression_text(const Model& model, NodeId node) {
  return ExpressionWriter(model).write(node);
}

std::string list_text(const Model& model, std::span<const NodeId> nodes) {
  return ExpressionWriter(model).list(nodes);
}

std::string constraint_text(const Model& model, const Constraint& constraint) {
  ExpressionWriter writer(model);
  const std::string low = constraint.low.str();
  const auto sum = [&] { return writer.sum(constraint.terms, constraint.weights, 0); };
  switch (constraint.kind) {
    case Constraint::Kind::Distinct:
      return fmt::format("distinct({})", writer.list(constraint.terms));
    case Constraint::Kind::Other:
      return constraint.low == 0 ? fmt::format("not ({})", writer.write(constraint.terms[0]))
                                 : writer.write(constraint.terms[0]);
    case Constraint::Kind::Remainder: {
      const bool is_bare =
          constraint.terms.size() == 1 && is_leaf(model.graph.op(constraint.terms[0]));
      return fmt::format("{} % {} == {}", is_bare ? sum() : '(' + sum() + ')',
                         constraint.modulus.str(), low);
    }
    case Constraint::Kind::Sum:
      break;
  }
  return constraint.low == constraint.high
             ? fmt::format("{} == {}", sum(), low)
             : fmt::format("{} <= {} <= {}", low, sum(), constraint.high.str());
}

}  // namespace pzl
