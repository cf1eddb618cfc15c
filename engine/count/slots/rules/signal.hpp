// A truth value that one slot decides, as `runs` and `connected` read it.
#pragma once

#include "engine/count/slots/rules/rules.hpp"

namespace pzl::layered {

struct Signal {
  std::uint32_t depth = 0;  // Of its slot, among the rule's. A constant is known from the first.
  std::vector<bool> on;     // Per option, or just one for a constant.

  bool is_constant() const { return on.size() == 1; }
  bool is_on(std::size_t option) const { return on[is_constant() ? 0 : option]; }
};

// Each node reads at most one free slot, and is on unless it is 0.
inline std::vector<Signal> signals_of(std::span<const NodeId> nodes, const Scope& scope,
                                      Positions order, Options& options) {
  const std::vector<std::uint32_t> depths = depths_of(order);
  std::vector<Signal> signals(nodes.size());
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    const SlotId slot = options.sole_slot(nodes[at]);
    if (slot != kNoSlot) signals[at].depth = depths[position_in(scope, slot)];
    for (const Integer& value : options.share(nodes[at]).amounts)
      signals[at].on.push_back(value != 0);
  }
  return signals;
}

inline void tie_together(NodeId a, NodeId b, const Options& options, RuleSet& set) {
  const Scope tie{options.sole_slot(a), options.sole_slot(b)};
  if (tie[0] != kNoSlot && tie[1] != kNoSlot) set.ties.push_back(tie);
}

}  // namespace pzl::layered
