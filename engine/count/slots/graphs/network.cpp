// Finds the networks among the constraints, and what the others say of their degrees. That is found
// by trying every case, so it does not matter how a rule is spelt.
#include "engine/count/slots/graphs/network.hpp"

#include "base/lists.hpp"
#include "engine/model/edges.hpp"

namespace pzl::layered {
namespace {

// Per degree of one vertex, whether a constraint holds in some case, and whether it fails in some.
struct DegreeVerdicts {
  std::uint32_t constraint = 0;
  std::vector<bool> may_hold, may_fail;
};

class NetworkFinder {
 public:
  NetworkFinder(const Problem& problem, const ConstraintList& left, Options& options)
      : problem_(problem),
        graph_(problem.model.graph),
        options_(options),
        left_(left),
        taken_(problem.constraints.size()),
        scopes_(problem.constraints.size()),
        small_rules_(problem.model.slot_count()) {
    constexpr double kMostLogTuples = 13;
    for (const std::uint32_t index : left) {
      scopes_[index] = options.scope(problem.constraints[index].terms);
      if (options.log_tuples(scopes_[index]) > kMostLogTuples) continue;
      for (const SlotId slot : scopes_[index]) small_rules_[slot].push_back(index);
    }
  }

  static std::optional<NodeId> network_node(const Constraint& constraint, const Graph& graph) {
    const std::optional<NodeId> linked = asserted(constraint, Op::Linked, graph);
    return linked ? linked : asserted(constraint, Op::Acyclic, graph);
  }

  ConstraintList add_all(RuleSet& set) {
    std::vector<std::pair<NodeId, Network>> found;
    for (const std::uint32_t index : left_) {
      const std::optional<NodeId> node = network_node(problem_.constraints[index], graph_);
      if (!node || scopes_[index].empty() || options_.any_reads_many_slots(graph_.operands(*node)))
        continue;
      options_.spend(found.size());
      auto same = std::ranges::find_if(
          found, [&](const auto& other) { return have_same_edges(graph_, other.first, *node); });
      if (same == found.end()) same = found.insert(same, {*node, Network{.scope = scopes_[index]}});
      (graph_.op(*node) == Op::Linked ? same->second.linked : same->second.acyclic) = true;
      taken_[index] = true;
    }
    for (auto& [node, network] : found) {
      read_edges(Edges(graph_, node), network);
      if (network.linked) take_need_of_an_edge(Edges(graph_, node), network);
      take_degrees(network, set);
      set.rules.push_back(network_rule(std::move(network), options_.meter()));
    }
    return filtered(left_, [&](std::uint32_t index) { return !taken_[index]; });
  }

 private:
  // The vertices are numbered afresh, since a board may have many small networks.
  void read_edges(const Edges& edges, Network& network) {
    std::vector<std::uint32_t> cells;
    for (std::size_t at = 0; at < edges.size(); ++at) {
      const Share share = options_.share(edges.truths()[at]);
      if (share.slot == kNoSlot && share.amounts[0] == 0) continue;
      Network::Edge& edge = network.edges.emplace_back(Network::Edge{edges.ends(at), share.slot});
      for (const Integer& truth : share.amounts) edge.drawn.push_back(truth != 0);
      cells.insert(cells.end(), edge.ends.begin(), edge.ends.end());
    }
    sort_unique(cells);
    network.vertices.resize(cells.size());
    for (Network::Edge& edge : network.edges) {
      for (std::uint32_t& end : edge.ends)
        end = static_cast<std::uint32_t>(std::ranges::lower_bound(cells, end) - cells.begin());
    }
  }

  void take_need_of_an_edge(const Edges& edges, Network& network) {
    const auto as_set = [](std::span<const NodeId> nodes) {
      std::vector<NodeId> sorted(nodes.begin(), nodes.end());
      sort_unique(sorted);
      return sorted;
    };
    options_.spend(left_.size());
    for (const std::uint32_t index : left_) {
      const std::optional<NodeId> some = asserted(problem_.constraints[index], Op::Or, graph_);
      if (!some || scopes_[index] != network.scope) continue;
      if (as_set(graph_.operands(*some)) == as_set(edges.truths()))
        taken_[index] = network.needs_an_edge = true;
    }
  }

  void take_degrees(Network& network, RuleSet& set) {
    std::vector<std::vector<const Network::Edge*>> touching(network.vertices.size());
    for (const Network::Edge& edge : network.edges) {
      for (const std::uint32_t end : edge.ends) touching[end].push_back(&edge);
    }
    std::vector<std::vector<DegreeVerdicts>> verdicts;
    std::vector<bool> takes_any_more;
    for (std::size_t at = 0; at < touching.size(); ++at) {
      Scope slots;
      for (const Network::Edge* edge : touching[at]) slots.push_back(edge->slot);
      std::erase(slots, kNoSlot);
      sort_unique(slots);
      std::vector<bool> allowed(touching[at].size() + 1, true);
      for (const DegreeVerdicts& rule : verdicts.emplace_back(verdicts_on(touching[at], slots))) {
        for (std::size_t degree = 0; degree < allowed.size(); ++degree)
          allowed[degree] = allowed[degree] && rule.may_hold[degree];
      }
      takes_any_more.push_back(std::count(allowed.begin() + 1, allowed.end(), false) == 0);
      allowed.resize(std::max<std::size_t>(allowed.size(), 3));
      network.vertices[at] = {{allowed[0], allowed[1], allowed[2]},
                              std::count(allowed.begin() + 3, allowed.end(), true) == 0};
      set.junctions.push_back(std::move(slots));
    }

    network.is_paths = std::ranges::all_of(network.vertices, &Network::Vertex::is_capped);
    const auto needed = std::ranges::count_if(network.vertices, &Network::Vertex::is_needed);
    for (std::size_t at = 0; at < touching.size(); ++at) {
      Network::Vertex& vertex = network.vertices[at];
      if (!network.is_paths && takes_any_more[at]) vertex.is_capped = false;
      // Being linked to another vertex gives it an edge.
      vertex.stands_alone = !vertex.is_capped && (network.linked ? vertex.is_needed() && needed > 1
                                                                 : !vertex.is_needed());
      for (const DegreeVerdicts& rule : verdicts[at]) {
        if (enforces(vertex, rule)) taken_[rule.constraint] = true;
      }
    }
  }

  static bool enforces(const Network::Vertex& vertex, const DegreeVerdicts& rule) {
    for (std::size_t degree = 0; degree < rule.may_fail.size(); ++degree) {
      const bool passes = vertex.is_capped ? degree <= 2 && vertex.degrees[degree]
                                           : degree > 0 || vertex.degrees[0];
      if (passes && rule.may_fail[degree]) return false;
    }
    return true;
  }

  // Of the small constraints that read all the free slots of these edges.
  std::vector<DegreeVerdicts> verdicts_on(const std::vector<const Network::Edge*>& edges,
                                          const Scope& slots) {
    std::vector<DegreeVerdicts> all;
    if (slots.empty()) return all;
    for (const std::uint32_t index : small_rules_[slots[0]]) {
      const Constraint& constraint = problem_.constraints[index];
      const Scope& scope = scopes_[index];
      if (network_node(constraint, graph_) || !std::ranges::includes(scope, slots)) continue;
      const std::vector<bool> none(edges.size() + 1);
      DegreeVerdicts& verdicts = all.emplace_back(DegreeVerdicts{index, none, none});
      Formula formula(problem_.model, constraint);
      const Work cost = 10 + 3 * formula.cost();
      options_.spend(30 * cost);
      options_.for_each_tuple(scope, [&](std::span<const std::size_t> tuple) {
        options_.spend(cost + 4 * edges.size());
        const auto degree = std::ranges::count_if(edges, [&](const Network::Edge* edge) {
          return edge->slot == kNoSlot || edge->drawn[tuple[position_in(scope, edge->slot)]];
        });
        (formula.holds(options_.assignment()) ? verdicts.may_hold : verdicts.may_fail)[degree] =
            true;
      });
    }
    return all;
  }

  const Problem& problem_;
  const Graph& graph_;
  Options& options_;
  const ConstraintList& left_;
  std::vector<bool> taken_;                  // Per constraint.
  std::vector<Scope> scopes_;                // Per constraint.
  std::vector<ConstraintList> small_rules_;  // Per slot.
};

}  // namespace

ConstraintList add_networks(const Problem& problem, const ConstraintList& left, Options& options,
                            RuleSet& set) {
  const bool has_some = std::ranges::any_of(left, [&](std::uint32_t index) {
    return NetworkFinder::network_node(problem.constraints[index], problem.model.graph).has_value();
  });
  return has_some ? NetworkFinder(problem, left, options).add_all(set) : left;
}

}  // namespace pzl::layered
