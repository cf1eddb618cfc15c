#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/mapped.hpp"
#include "base/wording.hpp"
#include "engine/export/minizinc/minizinc.hpp"

namespace pzl {

MiniZincExpressions::MiniZincExpressions(const Model& model, Identifiers& names,
                                         MiniZincHelpers& helpers)
    : model_(model),
      graph_(model.graph),
      names_(names),
      helpers_(helpers),
      uses_(graph_.size()),
      reached_(graph_.size()),
      phrases_(graph_.size()) {
  measure();
  std::vector<NodeId> roots = mapped(model.rules, &Rule::holds);
  if (model.objective) roots.push_back(model.objective->cost);
  for (const NodeId node : graph_.cone(roots)) {
    for (const NodeId operand : graph_.operands(node)) ++uses_[operand];
  }
}

std::string MiniZincExpressions::constraints(NodeId holds) {
  const bool is_list = graph_.op(holds) == Op::And;
  for (const NodeId clause :
       is_list ? graph_.operands(holds) : std::span<const NodeId>(&holds, 1)) {
    translate(clause);
    lines_ += fmt::format("constraint {};\n", at_root(clause));
  }
  return std::exchange(lines_, {});
}

// A variable that is defined where it is declared would not be printed.
std::string MiniZincExpressions::named_number(const std::string& name, NodeId value) {
  if (is_wide(value)) throw TooWideForGecode();
  translate(value);
  lines_ +=
      fmt::format("var {1}..{2}: {0};\nconstraint {0} = {3};\n", name, graph_.low(value).str(),
                  graph_.high(value).str(), number(value, Binding::Sum));
  return std::exchange(lines_, {});
}

// Global constraints reason better, but only these places allow them.
std::string MiniZincExpressions::at_root(NodeId node) {
  const std::span<const NodeId> x = graph_.operands(node);
  if (std::ranges::any_of(x, [&](NodeId operand) { return is_wide(operand); })) return truth(node);
  if (graph_.op(node) == Op::Table) {
    if (const auto rows = rows_argument(graph_, node, names_)) {
      return helpers_.call("table", fmt::format("{}, {}", numbers(x), *rows));
    }
  } else if (graph_.op(node) == Op::Tour && x.size() > 1) {
    return helpers_.call("circuit", fmt::format("array1d(0..{}, {})", x.size() - 1, numbers(x)));
  } else if (graph_.op(node) == Op::Runs) {
    if (const auto automaton = automaton_arguments(graph_, node)) {
      const std::string line = joined(x.first(graph_.data(node)[0].small()), [&](NodeId cell) {
        return "1 + " + truth(cell, Binding::Atom);
      });
      return helpers_.call("regular", fmt::format("[{}], {}", line, *automaton));
    }
  }
  return truth(node);
}

void MiniZincExpressions::translate(NodeId root) {
  std::vector<NodeId> fresh;
  for (std::vector<NodeId> pending{root}; !pending.empty();) {
    const NodeId node = pending.back();
    pending.pop_back();
    if (reached_[node]) continue;
    reached_[node] = true;
    fresh.push_back(node);
    pending.insert(pending.end(), graph_.operands(node).begin(), graph_.operands(node).end());
  }
  std::ranges::sort(fresh, {}, &NodeId::index);
  for (const NodeId node : fresh) {
    if (is_wide(node)) continue;
    const std::span<const NodeId> x = graph_.operands(node);
    const bool reads_wide =
        std::ranges::any_of(x, [&](NodeId operand) { return is_wide(operand); });
    settle(node, reads_wide ? of_wide_operands(node) : phrase_of(node));
  }
}

// A phrase that is deep, or long and used again, gets a name. That keeps the file linear in the
// size of the graph.
void MiniZincExpressions::settle(NodeId node, Phrase phrase) {
  constexpr int kDeepest = 12;
  constexpr std::size_t kLongestRepeated = 60;
  for (const NodeId operand : graph_.operands(node)) {
    phrase.depth = std::max(phrase.depth, phrases_[operand].depth + 1);
  }
  const bool is_name = graph_.is_constant(node) || graph_.op(node) == Op::Unknown;
  if (!is_name &&
      (phrase.depth > kDeepest || (uses_[node] > 1 && phrase.text.size() > kLongestRepeated))) {
    const std::string range =
        fmt::format("{}..{}", graph_.low(node).str(), graph_.high(node).str());
    phrase = {define(phrase.is_bool ? "bool" : range, phrase.text), Binding::Atom, phrase.is_bool};
  }
  phrases_[node] = std::move(phrase);
}

std::string MiniZincExpressions::define(const std::string& type, const std::string& text) {
  std::string name = names_.fresh("part");
  lines_ += fmt::format("var {}: {} = {};\n", type, name, text);
  return name;
}

std::string MiniZincExpressions::number(NodeId node, Binding needed) const {
  const Phrase& phrase = phrases_[node];
  if (phrase.is_bool) return fmt::format("bool2int({})", phrase.text);
  return phrase.binding < needed ? fmt::format("({})", phrase.text) : phrase.text;
}

std::string MiniZincExpressions::truth(NodeId node, Binding needed) const {
  const Phrase& phrase = phrases_[node];
  const std::string text = phrase.is_bool ? phrase.text : number(node, Binding::Sum) + " != 0";
  const Binding binding = phrase.is_bool ? phrase.binding : Binding::Comparison;
  return fmt::format(fmt::runtime(binding < needed ? "({})" : "{}"), text);
}

std::string MiniZincExpressions::numbers(std::span<const NodeId> nodes) const {
  return fmt::format("[{}]", joined(nodes, [&](NodeId node) { return number(node); }));
}

std::string MiniZincExpressions::truths(std::span<const NodeId> nodes) const {
  return fmt::format("[{}]", joined(nodes, [&](NodeId node) { return truth(node); }));
}

}  // namespace pzl
