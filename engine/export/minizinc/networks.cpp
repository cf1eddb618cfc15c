// The operations that read edges. Each network is defined once, with the least cell that each cell
// is joined to, and all four are read off that.
#include <fmt/core.h>

#include "base/lists.hpp"
#include "base/wording.hpp"
#include "engine/export/minizinc/minizinc.hpp"
#include "engine/normal/networks.hpp"

namespace pzl {

const MiniZincExpressions::Network& MiniZincExpressions::network_of(NodeId node) {
  for (const Network& network : networks_) {
    if (same_network(graph_, node, network.node)) return network;
  }
  const Edges edges(graph_, node);
  const std::string there = names_.fresh("there"), ends = names_.fresh("ends");
  const std::string leaders = names_.fresh("leader");
  const auto row = [&](std::size_t edge) {
    return fmt::format("{}, {}", edges.ends(edge)[0] + 1, edges.ends(edge)[1] + 1);
  };
  lines_ += fmt::format("array[int] of var bool: {} = {};\n", there, truths(edges.truths()));
  lines_ += fmt::format("array[int, int] of int: {} = [| {} |];\n", ends,
                        joined(indices<std::size_t>(edges.size()), row, " | "));
  const std::size_t cells = std::max(model_.cells.size(), edges.vertex_count());
  lines_ += fmt::format("array[int] of var int: {} = {};\n", leaders,
                        helpers_.call("leaders_of", fmt::format("{}, {}, {}", there, ends, cells)));
  return networks_.emplace_back(
      Network{node, leaders, fmt::format("{}, {}, {}", there, ends, leaders)});
}

MiniZincExpressions::Phrase MiniZincExpressions::of_network(NodeId node) {
  const Network& network = network_of(node);
  const Op op = graph_.op(node);
  if (op != Op::Reach) {
    const char* const name = op == Op::Linked    ? "one_network"
                             : op == Op::Acyclic ? "no_loop"
                                                 : "no_inner_border";
    return {helpers_.call(name, network.arguments), Binding::Atom, true};
  }
  const Edges edges(graph_, node);
  const auto from_one = [](std::uint32_t cell) { return std::to_string(cell + 1); };
  const std::string counted = edges.counted().empty()
                                  ? fmt::format("index_set({})", network.leaders)
                                  : '{' + joined(edges.counted(), from_one) + '}';
  return {helpers_.call("joined_to",
                        fmt::format("{}, {}, {}", network.leaders, edges.start() + 1, counted))};
}

}  // namespace pzl
