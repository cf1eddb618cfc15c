// `connected`. The frontier is the filled cells that have a neighbour still to come. The state says
// whether a group has been finished, then which group each frontier cell is in: 0 for none, and
// otherwise numbered by first appearance.

#include "base/disjoint_sets.hpp"
#include "engine/count/slots/rules/rules.hpp"

namespace pzl::layered {
namespace {

class ConnectedTracker : public ListTracker {
 public:
  ConnectedTracker(std::vector<Signal> cells, std::span<const Integer> edges, std::size_t slots,
                   Meter& meter)
      : ListTracker(meter, 1),
        cells_(std::move(cells)),
        arrivals_(slots),
        joins_(slots),
        last_needed_(cells_.size()),
        group_(cells_.size()) {
    for (std::uint32_t cell = 0; cell < cells_.size(); ++cell) {
      if (!never_on(cell)) arrivals_[cells_[cell].depth].push_back(cell);
    }
    for (std::size_t at = 0; at < edges.size(); at += 2) {
      const Edge edge(edges[at].small(), edges[at + 1].small());
      if (never_on(edge.first) || never_on(edge.second)) continue;
      const std::uint32_t depth = std::max(cells_[edge.first].depth, cells_[edge.second].depth);
      joins_[depth].push_back(edge);
      for (const std::size_t end : {edge.first, edge.second}) {
        last_needed_[end] = std::max(last_needed_[end], depth);
      }
    }
  }

  Work cost() const override { return 50 + 8 * was_frontier_.size(); }

 private:
  using Edge = std::pair<std::size_t, std::size_t>;

  bool never_on(std::size_t cell) const {
    return cells_[cell].is_constant() && !cells_[cell].on[0];
  }

  std::size_t prepare(std::uint32_t /*position*/, std::uint32_t depth) override {
    depth_ = depth;
    was_frontier_ = frontier_;
    frontier_.insert(frontier_.end(), arrivals_[depth].begin(), arrivals_[depth].end());
    std::erase_if(frontier_, [&](std::uint32_t cell) { return last_needed_[cell] <= depth; });
    return 1 + frontier_.size();
  }

  bool follow(const Word* before, std::size_t option, Word* after) override {
    Word labels = 0;
    for (std::size_t at = 0; at < was_frontier_.size(); ++at) {
      labels = std::max(labels, group_[was_frontier_[at]] = before[1 + at]);
    }
    for (const std::uint32_t cell : arrivals_[depth_]) {
      group_[cell] = cells_[cell].is_on(option) ? ++labels : 0;
    }
    const Word groups = before[0] + join_groups(labels);
    const Word open = write_frontier(after + 1);
    after[0] = groups > open;
    return groups == open || groups == 1;
  }

  // Returns how many groups there are then.
  Word join_groups(Word labels) {
    joined_.reset(labels + 1);
    renamed_.assign(labels + 1, 0);
    for (const Edge& edge : joins_[depth_]) {
      const Word a = group_[edge.first], b = group_[edge.second];
      if (a != 0 && b != 0) labels -= joined_.join(a, b);
    }
    return labels;
  }

  // Returns how many groups reach the frontier.
  Word write_frontier(Word* labels) {
    Word used = 0;
    for (std::size_t at = 0; at < frontier_.size(); ++at) {
      const Word label = joined_.leader(group_[frontier_[at]]);
      if (label != 0 && renamed_[label] == 0) renamed_[label] = ++used;
      labels[at] = renamed_[label];
    }
    return used;
  }

  std::vector<Signal> cells_;
  std::vector<std::vector<std::uint32_t>> arrivals_;  // Per depth.
  std::vector<std::vector<Edge>> joins_;              // Per depth, the edges that it completes.
  std::vector<std::uint32_t> last_needed_, was_frontier_, frontier_;
  std::vector<Word> group_, renamed_;
  DisjointSets joined_;
  std::uint32_t depth_ = 0;
};

}  // namespace

bool add_connected(const Constraint& constraint, const Scope& scope, Options& options,
                   RuleSet& set) {
  const Graph& graph = options.model().graph;
  const std::optional<NodeId> connected = asserted(constraint, Op::Connected, graph);
  if (!connected || options.any_reads_many_slots(graph.operands(*connected))) return false;
  const std::span<const NodeId> cells = graph.operands(*connected);
  const std::span<const Integer> edges = graph.data(*connected);
  for (std::size_t at = 0; at < edges.size(); at += 2) {
    tie_together(cells[edges[at].small()], cells[edges[at + 1].small()], options, set);
  }
  TrackedRule rule = list_rule(scope, options);
  rule.make = [cells, edges, scope, &options](Positions order) {
    return std::make_unique<ConnectedTracker>(signals_of(cells, scope, order, options), edges,
                                              order.size(), options.meter());
  };
  set.rules.push_back(std::move(rule));
  return true;
}

}  // namespace pzl::layered
