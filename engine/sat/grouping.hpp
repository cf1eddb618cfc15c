// The connected groups that a model makes of a network, and the literals that keep them apart.
#pragma once

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/sat/network.hpp"

namespace pzl::sat {

using Group = std::vector<std::uint32_t>;

class Grouping {
  using Flags = std::vector<std::uint8_t>;  // Per vertex. Bytes are far quicker than bits here.

 public:
  static constexpr std::uint32_t kAbsent = UINT32_MAX;

  Grouping(const Network& network, const Holds& holds)
      : group_of(network.vertices.size(), kAbsent), network_(network) {
    const Flags is_there = mapped(network.vertices, [&](Literal one) -> std::uint8_t {
      return is_constant(one) ? one == kTrue : holds(one);
    });
    Flags seen(is_there.size());
    for (std::uint32_t at = 0; at < seen.size(); ++at) {
      if (!is_there[at] || seen[at]) continue;
      groups.push_back(spread(at, seen, [&](const Network::Arc& arc) {
        return is_there[arc.to] && (arc.is_there == kTrue || holds(arc.is_there));
      }));
      for (const std::uint32_t member : groups.back())
        group_of[member] = static_cast<std::uint32_t>(groups.size() - 1);
    }
  }

  // A vertex for the others to join: one that is sure to be there, or else of the largest group.
  std::uint32_t anchor() const {
    const auto rank = [&](std::uint32_t at) {
      return std::pair(network_.vertices[at] == kTrue, groups[group_of[at]].size());
    };
    std::uint32_t best = groups[0][0];
    for (std::uint32_t at = 0; at < group_of.size(); ++at) {
      if (group_of[at] != kAbsent && rank(at) > rank(best)) best = at;
    }
    return best;
  }

  // They are all false, and every way out of the group needs one of them.
  Literals exits(std::uint32_t mark) const {
    return exits_to(mark, [](std::uint32_t) { return true; });
  }

  // The same for the ways to one vertex. It leaves out the exits into holes and dead ends.
  Literals exits_towards(std::uint32_t mark, std::uint32_t goal) const {
    Flags is_wall(group_of.size()), leads_on(group_of.size());
    for (const std::uint32_t at : groups[mark]) {
      is_wall[at] = true;
      for (const Network::Arc& arc : network_.arcs[at]) {
        if (arc.is_there == kTrue) is_wall[arc.to] = true;
      }
    }
    const Group beyond = spread(goal, leads_on, [&](const Network::Arc& arc) {
      return !is_wall[arc.to] && network_.vertices[arc.to] != kFalse;
    });
    for (const std::uint32_t at : beyond) {
      for (const Network::Arc& arc : network_.arcs[at]) leads_on[arc.to] = true;
    }
    return exits_to(mark, [&](std::uint32_t to) { return !is_wall[to] || leads_on[to]; });
  }

  std::vector<Group> groups;
  std::vector<std::uint32_t> group_of;  // Per vertex.

 private:
  template <class MayTake>
  Group spread(std::uint32_t start, Flags& seen, MayTake may_take) const {
    Group group{start};
    seen[start] = true;
    for (std::size_t next = 0; next < group.size(); ++next) {
      for (const Network::Arc& arc : network_.arcs[group[next]]) {
        if (seen[arc.to] || !may_take(arc)) continue;
        seen[arc.to] = true;
        group.push_back(arc.to);
      }
    }
    return group;
  }

  template <class Matters>
  Literals exits_to(std::uint32_t mark, Matters matters) const {
    Literals exits;
    for (const std::uint32_t at : groups[mark]) {
      for (const Network::Arc& arc : network_.arcs[at]) {
        if (group_of[arc.to] == mark || !matters(arc.to)) continue;
        const Literal exit = arc.is_there == kTrue ? network_.vertices[arc.to] : arc.is_there;
        if (exit != kFalse) exits.push_back(exit);
      }
    }
    sort_unique(exits);
    return exits;
  }

  const Network& network_;
};

}  // namespace pzl::sat
