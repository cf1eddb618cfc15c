// Tells, while some of its slots are still open, that a constraint can no longer hold.
#pragma once

#include <vector>

#include "base/disjoint_sets.hpp"
#include "engine/model/bounds.hpp"
#include "engine/normal/problem.hpp"

namespace pzl {

// It works out a range for every node, taking the whole range of an open slot. The model and the
// constraint must outlive it.
class Forecast {
 public:
  Forecast(const Model& model, const Constraint& constraint);

  // False only if no way to fill the slots that hold kOpen obeys the constraint.
  bool may_hold(const Assignment& assignment);

 private:
  Bounds range_of(NodeId node, const Assignment& assignment);
  bool may_be_connected(std::span<const Integer> edges);
  bool terms_may_hold() const;
  void gather(std::span<const std::uint32_t> places);

  const Model* model_;
  const Constraint* constraint_;
  std::vector<NodeId> nodes_;
  // By place in `nodes_`: the operands of each node in turn, and then the constraint's terms.
  std::vector<std::uint32_t> places_;
  std::vector<Bounds> ranges_, operands_;
  DisjointSets groups_;
};

}  // namespace pzl
