#include "engine/normal/gather.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/hash.hpp"
#include "base/lists.hpp"

namespace pzl {
namespace {

// The graph whose edges are the `!=` rules, and a greedy cover of its edges by cliques.
class DifferenceGraph {
 public:
  explicit DifferenceGraph(std::size_t nodes) : edges_(nodes), standing_(nodes) {}

  void add(NodeId a, NodeId b, RuleId rule) {
    edges_[a].push_back({b, rule});
    edges_[b].push_back({a, rule});
    budget_ += kBudgetPerEdge;
  }

  void finish() {
    for (std::vector<Edge>& edges : edges_) {
      std::ranges::sort(edges, {}, [](const Edge& edge) { return std::pair(edge.to, edge.rule); });
      const auto same = [](const Edge& a, const Edge& b) { return a.to == b.to; };
      edges.erase(std::unique(edges.begin(), edges.end(), same), edges.end());
    }
  }

  bool is_covered(NodeId a, NodeId b) { return find(a, b)->covered; }

  // A maximal clique through an edge. Its edges then count as covered.
  std::vector<NodeId> grow(NodeId a, NodeId b) {
    std::vector<NodeId> clique = {a, b};
    if (edges_[a].size() > edges_[b].size()) std::swap(a, b);
    std::vector<NodeId> candidates;
    if ((budget_ -= std::ssize(edges_[a])) > 0) {
      for (const Edge& edge : edges_[a]) {
        if (find(b, edge.to)) candidates.push_back(edge.to);
      }
    }
    rank(candidates, clique);
    while (!candidates.empty()) {
      clique.push_back(*std::ranges::max_element(candidates, {}, [&](NodeId node) {
        return std::pair(standing_[node].fresh_edges, standing_[node].fellows);
      }));
      admit(clique.back(), candidates);
    }
    for (const NodeId from : clique) {
      for (const NodeId to : clique) {
        if (from != to) find(from, to)->covered = true;
      }
    }
    std::sort(clique.begin(), clique.end());
    return clique;
  }

  std::vector<RuleId> rules_of(const std::vector<NodeId>& clique) {
    std::vector<RuleId> rules;
    for (std::size_t a = 0; a < clique.size(); ++a) {
      for (std::size_t b = 0; b < a; ++b) rules.push_back(find(clique[a], clique[b])->rule);
    }
    sort_unique(rules);
    return rules;
  }

 private:
  // Dense graphs with no large cliques could cost the cube of their size; past this they stay
  // pairs.
  static constexpr std::int64_t kBudgetPerEdge = 64;

  struct Edge {
    NodeId to;
    RuleId rule;
    bool covered = false;
  };
  // Of a candidate: its uncovered edges into the clique, and its edges to other candidates.
  struct Standing {
    int fresh_edges = 0, fellows = 0;
  };

  Edge* find(NodeId from, NodeId to) {
    const auto at = std::ranges::lower_bound(edges_[from], to, {}, &Edge::to);
    return at != edges_[from].end() && at->to == to ? &*at : nullptr;
  }

  void rank(const std::vector<NodeId>& candidates, const std::vector<NodeId>& clique) {
    budget_ -= std::ssize(candidates) * std::ssize(candidates);
    for (const NodeId node : candidates) {
      Standing& standing = standing_[node] = {};
      for (const NodeId member : clique) standing.fresh_edges += !is_covered(node, member);
      for (const NodeId other : candidates) standing.fellows += find(node, other) != nullptr;
    }
  }

  void admit(NodeId member, std::vector<NodeId>& candidates) {
    const auto dropped = std::stable_partition(candidates.begin(), candidates.end(),
                                               [&](NodeId node) { return find(member, node); });
    for (auto kept = candidates.begin(); kept != dropped; ++kept) {
      standing_[*kept].fresh_edges += !is_covered(member, *kept);
      for (auto gone = dropped; gone != candidates.end(); ++gone) {
        standing_[*kept].fellows -= find(*gone, *kept) != nullptr;
      }
    }
    candidates.erase(dropped, candidates.end());
  }

  std::vector<std::vector<Edge>> edges_;
  std::vector<Standing> standing_;
  std::int64_t budget_ = 1'000'000;
};

void drop_emptied(std::vector<Constraint>& constraints) {
  std::erase_if(constraints, [](const Constraint& c) { return c.terms.empty(); });
}

}  // namespace

void gather_ranges(std::vector<Constraint>& constraints) {
  std::unordered_map<std::uint64_t, Constraint*> first_with_hash;
  for (Constraint& sum : constraints) {
    if (sum.kind != Constraint::Kind::Sum) continue;
    std::uint64_t hash = 0;
    for (std::size_t at = 0; at < sum.terms.size(); ++at) {
      hash = hash_onto(hash_onto(hash, sum.terms[at]), sum.weights[at].hash());
    }
    Constraint& first = *first_with_hash.try_emplace(hash, &sum).first->second;
    const bool overlap = first.low <= sum.high && sum.low <= first.high;
    if (&first == &sum || !overlap || first.terms != sum.terms || first.weights != sum.weights) {
      continue;
    }
    first.low = std::max(first.low, sum.low);
    first.high = std::min(first.high, sum.high);
    if (first.gathered_from.empty()) first.gathered_from = {first.rule};
    if (first.gathered_from.back() != sum.rule) first.gathered_from.push_back(sum.rule);
    sum.terms.clear();
  }
  drop_emptied(constraints);
}

void gather_cliques(const Graph& graph, std::vector<Constraint>& constraints, const Stop& stop) {
  const auto is_pair = [&](const Constraint& c) {
    return c.kind == Constraint::Kind::Distinct && c.terms.size() == 2 &&
           !graph.is_constant(c.terms[0]) && !graph.is_constant(c.terms[1]);
  };
  if (std::ranges::count_if(constraints, is_pair) < 3) return;
  DifferenceGraph differences(graph.size());
  for (const Constraint& pair : constraints) {
    if (is_pair(pair)) differences.add(pair.terms[0], pair.terms[1], pair.rule);
  }
  differences.finish();
  for (Constraint& pair : constraints) {
    if (!is_pair(pair)) continue;
    stop.throw_if_requested();
    const NodeId a = pair.terms[0];
    const NodeId b = pair.terms[1];
    pair.terms = differences.is_covered(a, b) ? std::vector<NodeId>() : differences.grow(a, b);
    if (pair.terms.size() > 2) pair.gathered_from = differences.rules_of(pair.terms);
  }
  drop_emptied(constraints);
}

}  // namespace pzl
