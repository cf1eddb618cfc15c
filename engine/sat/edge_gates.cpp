// The nodes that read edges.
#include "base/mapped.hpp"
#include "engine/model/network_rules.hpp"
#include "engine/sat/node_gates.hpp"

namespace pzl::sat {
namespace {

// Whether each edge says that its two cells hold the same value, so that none can be gone round.
bool joins_equal_cells(const Model& model, const Edges& edges) {
  const Graph& graph = model.graph;
  for (std::size_t edge = 0; edge < edges.size(); ++edge) {
    const NodeId truth = edges.truths()[edge];
    if (graph.op(truth) != Op::Equal) return false;
    const auto is_read = [&](std::uint32_t cell) {
      return std::ranges::any_of(graph.operands(truth), [&](NodeId value) {
        return graph.op(value) == Op::Unknown && leaf_slot(model, value) == cell;
      });
    };
    if (!std::ranges::all_of(edges.ends(edge), is_read)) return false;
  }
  return true;
}

}  // namespace

Network NodeGates::network_of(NodeId node) {
  const Edges edges(graph_, node);
  // A Reach may name a cell that has no edge.
  Network network{Literals(std::max(edges.vertex_count(), model_.cells.size()), kTrue)};
  network.arcs.resize(network.vertices.size());
  circuit_.charge(edges.size() + network.arcs.size(), 32 * (edges.size() + network.arcs.size()));
  for (std::size_t edge = 0; edge < edges.size(); ++edge) {
    const Literal is_there = is_true(edges.truths()[edge]);
    const auto [a, b] = edges.ends(edge);
    network.arcs[a].push_back({b, is_there});
    network.arcs[b].push_back({a, is_there});
  }
  return network;
}

NodeGates::SharedEdges& NodeGates::shared_edges(NodeId node) {
  const Edges edges(graph_, node);
  std::uint32_t last_named = 0;
  for (const NodeId named : graph_.operands(node).subspan(edges.size()))
    last_named = std::max(last_named, static_cast<std::uint32_t>(graph_.low(named).small()));
  for (SharedEdges& shared : shared_edges_) {
    if (last_named < shared.network.arcs.size() && have_same_edges(graph_, shared.node, node))
      return shared;
  }
  SharedEdges& shared = shared_edges_.emplace_back(SharedEdges{node, network_of(node)});
  if (!cuts_) {
    shared.forest.emplace(circuit_, shared.network);
    return shared;
  }
  shared.reaches = &cuts_->add_reaches(sums_, shared.network);
  if (shared.network.arcs.size() > model_.unknowns.size() || !joins_equal_cells(model_, edges))
    return shared;
  const std::vector<Number*> labels = mapped(indices<SlotId>(shared.network.arcs.size()),
                                             [&](SlotId cell) { return &slots_.number(cell); });
  if (std::ranges::all_of(labels, &Number::is_listed)) shared.reaches->note_labels(labels);
  return shared;
}

Literal NodeGates::is_linked(NodeId node) {
  if (!cuts_) return shared_edges(node).forest->is_linked();
  Network network = network_of(node);
  for (std::size_t at = 0; at < network.arcs.size(); ++at)
    network.vertices[at] = circuit_.any(mapped(network.arcs[at], &Network::Arc::is_there));
  network.has_no_lone_vertex = true;
  return connected(std::move(network), needs(node), kTrue);
}

Literal NodeGates::is_acyclic(NodeId node) {
  if (!cuts_) return shared_edges(node).forest->is_acyclic();
  return circuit_.claim(needs(node), [&](Guards guards) {
    Network network = network_of(node);
    require_cycle(circuit_, network, guards.fails);
    cuts_->ban_cycles(std::move(network), CycleBan::Kind::Whole, guards.holds);
  });
}

Literal NodeGates::is_closed(NodeId node) {
  SharedEdges& shared = shared_edges(node);
  if (!cuts_) return shared.forest->is_closed();
  return circuit_.claim(needs(node), [&](Guards guards) {
    cuts_->ban_cycles(shared.network, CycleBan::Kind::AllButOne, guards.holds);
    shared.reaches->note_closed(guards.holds);
    if (guards.fails == kFalse) return;
    Literals gone_round;
    shared.network.for_each_edge([&](std::uint32_t from, const Network::Arc& arc) {
      Number& joined = shared.reaches->add(from, {arc.to}, {.true_is_sure = true}, {0, 1});
      gone_round.push_back(circuit_.both(-arc.is_there, numbers_.at_least(joined, 1)));
    });
    circuit_.require_some(std::move(gone_round), guards.fails);
  });
}

Number& NodeGates::reach(NodeId node) {
  SharedEdges& shared = shared_edges(node);
  const Edges edges(graph_, node);
  std::uint32_t start = edges.start();
  Group counted = edges.counted();
  if (cuts_) return shared.reaches->add(start, counted, needs(node), uses_[node].window);
  if (counted.size() == 1 && shared.forest->has_joined_to(counted[0])) std::swap(start, counted[0]);
  const Literals& joined = shared.forest->joined_to(start);
  if (counted.empty()) counted = indices(joined.size());
  return sums_.total({mapped(counted, [&](std::uint32_t at) {
    return Addend{&numbers_.from_truth(joined[at]), 1};
  })});
}

}  // namespace pzl::sat
