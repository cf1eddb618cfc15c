// Finds the rules that say how many edges are there at a cell: `sum(touching(c)) == 2`, or the
// `in [0, 2]` that `loop` makes.
#pragma once

#include <map>
#include <vector>

#include "engine/backtrack/rules/edge_graph.hpp"

namespace pzl::backtrack {

class DegreeFinder {
 public:
  // With `single_rules`, a rule learns only from itself. The problem must outlive this.
  DegreeFinder(const Problem& problem, bool single_rules)
      : problem_(problem), single_rules_(single_rules) {}

  // Per vertex of the network, which was made from these edges for the rule `asker`.
  std::vector<Degree> of(const Edges& edges, const EdgeGraph& network, Reason asker);

 private:
  void index_totals();

  const Problem& problem_;
  const bool single_rules_;
  // By the truth values that they add up, ascending. It is made when it is first needed.
  std::optional<std::multimap<std::vector<NodeId>, std::pair<RuleId, Degree>>> totals_;
};

}  // namespace pzl::backtrack
