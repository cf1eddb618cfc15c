// The operations that read edges. What is asked about one network's regions is gathered, and
// posted as one rule.
#include <algorithm>

#include "engine/backtrack/compile/inferences.hpp"
#include "engine/backtrack/compile/lowering.hpp"
#include "engine/normal/networks.hpp"

namespace pzl::backtrack {
namespace {

// Whether each edge says that its two cells hold the same value.
bool joins_by_value(const Builder& builder, const Edges& edges) {
  const Model& model = builder.slots().model();
  const Graph& graph = model.graph;
  for (std::size_t edge = 0; edge < edges.size(); ++edge) {
    const NodeId truth = edges.truths()[edge];
    if (graph.op(truth) != Op::Equal) return false;
    const auto vars = alike_unknowns(builder.slots(), graph.operands(truth));
    if (!vars || !std::ranges::is_permutation(*vars, edges.ends(edge)) ||
        !builder.positions(vars->front()).small())
      return false;
  }
  return true;
}

}  // namespace

RegionQuestions& Lowering::questions_on(NodeId node) {
  const Edges edges(graph_, node);
  for (AskedNetwork& network : networks_) {
    if (same_network(graph_, node, network.node)) return network.questions;
  }
  networks_.push_back({node,
                       builder_.blamed(),
                       literals(edges.truths()),
                       {.by_value = joins_by_value(builder_, edges)}});
  return networks_.back().questions;
}

Lowering::Form Lowering::lower_reach(NodeId node) {
  const Edges edges(graph_, node);
  RegionQuestions& questions = questions_on(node);
  const std::vector<std::uint32_t> counted = edges.counted();
  if (counted.size() == 1) {
    const Literal together = builder_.new_truth();
    questions.pairs.push_back({edges.start(), counted[0], together, builder_.blamed()});
    return {.literal = together};
  }
  const Term result = new_result(node);
  questions.counts[counted].push_back({edges.start(), result, builder_.blamed()});
  return {.term = result};
}

Literal Lowering::lower_network(NodeId node) {
  const Literal holds = builder_.new_truth();
  if (graph_.op(node) == Op::Closed) {
    questions_on(node).closed = {holds, builder_.blamed()};
    return holds;
  }
  const Edges edges(graph_, node);
  EdgeGraph network(edges, literals(edges.truths()));
  if (graph_.op(node) == Op::Acyclic) {
    post_acyclic(builder_, holds, std::move(network));
  } else {
    std::vector<Degree> degrees = degrees_.of(edges, network, builder_.blamed());
    post_linked(builder_, holds, std::move(network), std::move(degrees));
  }
  return holds;
}

void Lowering::post_networks() {
  const Reason current = builder_.blamed();
  for (const AskedNetwork& network : std::exchange(networks_, {})) {
    stop_.throw_if_requested();
    builder_.blame(network.reason);
    post_regions(builder_, Edges(graph_, network.node), network.there, network.questions);
  }
  builder_.blame(current);
}

}  // namespace pzl::backtrack
