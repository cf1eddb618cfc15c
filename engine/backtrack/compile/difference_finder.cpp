#include "engine/backtrack/compile/inferences.hpp"
#include "engine/normal/linear.hpp"

namespace pzl::backtrack {
namespace {

// The longest run of terms, each the first that the rules put above the one before.
std::vector<std::uint32_t> rising_chain(const Problem& problem, const std::vector<NodeId>& nodes,
                                        const Differences& differences) {
  std::vector<Mask> above(nodes.size());
  const auto index_of = [&](NodeId node) { return std::ranges::find(nodes, node) - nodes.begin(); };
  for (const Constraint& sum : problem.constraints) {
    if (sum.kind != Constraint::Kind::Sum || (sum.low < 1 && sum.high > -1)) continue;
    const auto sides = unknowns_subtracted(problem.model.graph, sum.terms, sum.weights);
    if (!sides) continue;
    std::int64_t upper = index_of(sides->first), lower = index_of(sides->second);
    if (sum.low < 1) std::swap(upper, lower);
    if (std::max(upper, lower) == std::ssize(nodes)) continue;
    above[lower] |= differences.minuends[lower] & bit(upper);
  }
  std::vector<std::uint32_t> longest;
  for (std::uint32_t start = 0; start < nodes.size(); ++start) {
    std::vector<std::uint32_t> chain{start};
    for (Mask left = ~bit(start); (above[chain.back()] & left) != 0; left &= ~bit(chain.back())) {
      chain.push_back(lowest(above[chain.back()] & left));
    }
    if (chain.size() > longest.size()) longest = std::move(chain);
  }
  return longest;
}

}  // namespace

std::optional<std::pair<NodeId, NodeId>> unknowns_subtracted(const Graph& graph,
                                                             std::span<const NodeId> terms,
                                                             std::span<const Integer> weights) {
  const auto is_unknown = [&](NodeId node) { return graph.op(node) == Op::Unknown; };
  if (terms.size() != 2 || !std::ranges::all_of(terms, is_unknown) || abs(weights[0]) != 1 ||
      weights[0] != -weights[1]) {
    return std::nullopt;
  }
  return weights[0] > 0 ? std::pair(terms[0], terms[1]) : std::pair(terms[1], terms[0]);
}

std::optional<Term> dense_term(const Builder& builder, NodeId unknown) {
  const Model& model = builder.slots().model();
  const SlotId slot = leaf_slot(model, unknown);
  if (!builder.slots().is_dense(slot)) return std::nullopt;
  return Term{slot, builder.positions(slot).width, model.graph.low(unknown).small()};
}

std::optional<Differences> find_differences(const Problem& problem, const Constraint& distinct,
                                            const Builder& builder) {
  constexpr std::size_t kFewest = 6;
  const Model& model = problem.model;
  if (distinct.terms.size() < kFewest) return std::nullopt;
  Differences found{.subtracted = std::vector<Mask>(64), .minuends = std::vector<Mask>(64)};
  std::vector<NodeId> nodes;
  const auto index_of = [&](NodeId node) {
    if (std::ranges::count(nodes, node) == 0) nodes.push_back(node);
    return static_cast<std::uint32_t>(std::ranges::find(nodes, node) - nodes.begin());
  };
  for (const NodeId term : distinct.terms) {
    std::int64_t budget = 8;
    const std::optional<LinearForm> form = linear_form(model.graph, {{term, 1}}, 0, budget);
    if (!form || form->offset != 0) return std::nullopt;
    const auto sides = unknowns_subtracted(model.graph, form->terms, form->weights);
    if (!sides) return std::nullopt;
    const auto [a, b] = *sides;
    const Integer widest = std::max(model.graph.high(a) - model.graph.low(b),
                                    model.graph.high(b) - model.graph.low(a));
    const auto [first, second] = found.pairs.emplace_back(std::array{index_of(a), index_of(b)});
    if (widest > kWidestDifference || nodes.size() > 64) return std::nullopt;
    found.subtracted[first] |= bit(second);
    found.minuends[second] |= bit(first);
  }
  for (const NodeId node : nodes) {
    const std::optional<Term> x = dense_term(builder, node);
    if (!x) return std::nullopt;
    found.terms.push_back(*x);
  }
  found.chain = rising_chain(problem, nodes, found);
  return found;
}

}  // namespace pzl::backtrack
