#include "engine/normal/rule_graph.hpp"

#include <numeric>
#include <utility>

#include "base/disjoint_sets.hpp"

namespace pzl {

RuleGraph::RuleGraph(std::size_t slot_count, const std::vector<Scope>& scopes)
    : first_scope_(slot_count + 1) {
  std::vector<std::size_t> latest(slot_count, SIZE_MAX);
  for (std::size_t scope = 0; scope < scopes.size(); ++scope) {
    for (const SlotId slot : scopes[scope]) {
      if (std::exchange(latest[slot], scope) == scope) continue;
      slots_.push_back(slot);
      ++first_scope_[slot];
    }
    first_slot_.push_back(slots_.size());
  }
  // Each slot's row is filled from its end.
  std::partial_sum(first_scope_.begin(), first_scope_.end(), first_scope_.begin());
  scopes_.resize(slots_.size());
  for (auto scope = static_cast<std::uint32_t>(scopes.size()); scope-- > 0;) {
    for (const std::uint32_t slot : slots_of(scope)) scopes_[--first_scope_[slot]] = scope;
  }
}

std::vector<std::vector<SlotId>> independent_groups(std::size_t slot_count,
                                                    const std::vector<Scope>& scopes) {
  DisjointSets sets(slot_count);
  for (const Scope& scope : scopes) {
    for (const SlotId slot : scope) sets.join(slot, scope[0]);
  }
  std::vector<std::vector<SlotId>> groups;
  std::vector<std::size_t> group_of_leader(slot_count, SIZE_MAX);
  for (std::size_t slot = 0; slot < slot_count; ++slot) {
    std::size_t& group = group_of_leader[sets.leader(slot)];
    if (group == SIZE_MAX) {
      group = groups.size();
      groups.emplace_back();
    }
    groups[group].emplace_back(slot);
  }
  return groups;
}

}  // namespace pzl
