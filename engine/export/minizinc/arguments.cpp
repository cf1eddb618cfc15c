#include <fmt/core.h>

#include <map>

#include "base/wording.hpp"
#include "engine/export/minizinc/minizinc.hpp"
#include "engine/normal/automata.hpp"

namespace pzl {

std::optional<std::string> rows_argument(const Graph& graph, NodeId table, Identifiers& names) {
  const std::span<const NodeId> x = graph.operands(table);
  std::string text;
  for (std::span<const Integer> rows = graph.data(table); !rows.empty();
       rows = rows.subspan(x.size())) {
    std::string row;
    std::size_t at = 0;
    for (; at < x.size() && graph.low(x[at]) <= rows[at] && rows[at] <= graph.high(x[at]); ++at) {
      row.append(at == 0 ? " " : ", ").append(names.value(graph.sort(x[at]), rows[at]));
    }
    if (at == x.size()) text.append(row).append(" |");
  }
  return text.empty() ? std::nullopt : std::optional(fmt::format("[|{}]", text));
}

std::string neighbours_argument(const Graph& graph, NodeId connected) {
  const std::span<const Integer> edges = graph.data(connected);
  std::vector<std::vector<Integer>> near(graph.operands(connected).size());
  for (std::size_t end = 0; end < edges.size(); ++end) {
    near[edges[end].small()].push_back(edges[end ^ 1] + 1);
  }
  const auto as_set = [](const auto& others) { return '{' + joined(others, plain_digits) + '}'; };
  return fmt::format("[{}]", joined(near, as_set));
}

std::string colours_argument(const Graph& graph, NodeId agree) {
  std::map<Integer, std::size_t> numbers{{0, 0}};
  const auto number = [&](const Integer& colour) {
    return std::to_string(numbers.try_emplace(colour, numbers.size()).first->second);
  };
  return fmt::format("[{}]", joined(graph.data(agree), number));
}

std::optional<std::string> automaton_arguments(const Graph& graph, NodeId runs) {
  const std::optional<RunsAutomaton> pattern = RunsAutomaton::of(graph, runs);
  if (!pattern) return std::nullopt;
  // States count from 1, and 0 fails.
  std::string moves;
  for (std::size_t at = 0; at < pattern->size(); ++at) {
    const auto state = [&](bool filled) { return pattern->next(at, filled, pattern->size()) + 1; };
    moves += fmt::format(" {}, {} |", state(false), state(true));
  }
  return fmt::format("{0}, 2, [|{1}], 1, {2}..{0}", pattern->size(), moves,
                     std::max<std::size_t>(pattern->size() - 1, 1));
}

}  // namespace pzl
