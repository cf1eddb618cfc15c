// Tells, while some of its slots are still open, that a constraint can no longer hold.
#pragma once

#include <vector>

#include "base/disjoint_sets.hpp"
#include "engine/cover/network_forecast.hpp"
#include "engine/model/bounds.hpp"
#include "engine/normal/problem.hpp"

namespace pzl {

// It works out a range for every node, taking the whole range of an open slot. The model and the
// constraints must outlive it.
class Forecast {
 public:
  Forecast(const Model& model, std::vector<const Constraint*> constraints);

  // One that no way to fill the slots that hold kOpen obeys, or null. With no slot open it misses
  // none.
  const Constraint* find_broken(const Assignment& assignment);
  // The number of operands that one call handles.
  std::size_t cost() const { return steps_.size() + places_.size() + cells_named_; }
  // Those that it reads, ascending.
  std::vector<SlotId> slots() const;

 private:
  struct Step {
    NodeId node;
    std::uint32_t operand_count = 0;  // Of the nodes that read a network, only the first has any.
    std::uint32_t network = 0;
  };

  Bounds range_of(const Step& step, const Assignment& assignment);
  bool may_be_connected(std::span<const Integer> edges);
  bool terms_may_hold(const Constraint& constraint) const;
  void gather(std::span<const std::uint32_t> places);

  const Model* model_;
  std::vector<const Constraint*> constraints_;
  std::vector<Step> steps_;
  // By place in `steps_`: the operands of each step in turn, and then the constraints' terms.
  std::vector<std::uint32_t> places_;
  std::vector<Bounds> ranges_, operands_;
  DisjointSets groups_;
  std::vector<NetworkForecast> networks_;
  std::size_t cells_named_ = 0;
};

}  // namespace pzl
