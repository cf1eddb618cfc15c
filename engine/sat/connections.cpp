#include "engine/sat/connections.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "base/mapped.hpp"

namespace pzl::sat {
namespace {

using Group = std::vector<std::uint32_t>;
constexpr std::uint32_t kNoGroup = UINT32_MAX;

// Per literal, whether any of those before it holds.
Literals any_before(Circuit& circuit, const Literals& literals) {
  Literals before(literals.size(), kFalse);
  for (std::size_t at = 1; at < literals.size(); ++at)
    before[at] = circuit.either(before[at - 1], literals[at - 1]);
  return before;
}

// Gives the mark to all that can be reached from `start` by arcs that `may_take`, and lists them.
template <class MayTake>
Group spread(const Network& network, std::uint32_t start, std::vector<std::uint32_t>& marks,
             std::uint32_t mark, MayTake may_take) {
  Group group{start};
  marks[start] = mark;
  for (std::size_t next = 0; next < group.size(); ++next) {
    for (const Network::Arc& arc : network.arcs[group[next]]) {
      if (marks[arc.to] == mark || !may_take(arc)) continue;
      marks[arc.to] = mark;
      group.push_back(arc.to);
    }
  }
  return group;
}

}  // namespace

// It spreads from the first vertex that is there. Each pass, forwards and backwards in turn, goes
// at least one step.
Literal connected_gate(Circuit& circuit, const Network& network) {
  const Literals& members = network.vertices;
  const std::size_t size = members.size();
  Literals reached = any_before(circuit, members);
  for (std::size_t at = 0; at < size; ++at) reached[at] = circuit.both(members[at], -reached[at]);
  for (std::size_t pass = 0; pass + 1 < size; ++pass) {
    for (std::size_t turn = 0; turn < size; ++turn) {
      const std::size_t at = pass % 2 == 0 ? turn : size - 1 - turn;
      Literals near{reached[at]};
      for (const Network::Arc& arc : network.arcs[at])
        near.push_back(circuit.both(arc.is_there, reached[arc.to]));
      reached[at] = circuit.both(members[at], circuit.any(std::move(near)));
    }
  }
  for (std::size_t at = 0; at < size; ++at) reached[at] = circuit.either(reached[at], -members[at]);
  return circuit.all(std::move(reached));
}

void Cuts::post(Network network, Guards guards) {
  if (guards.fails != kFalse) require_split(network, guards.fails);
  if (guards.holds == kFalse) return;
  Claim& claim = claims_.emplace_back(Claim{std::move(network), guards.holds});
  const Literals& vertices = claim.network.vertices;
  const bool is_anchored = std::ranges::count(vertices, kTrue) > 0;
  if (!is_anchored) {
    claim.any_before = any_before(circuit_, vertices);
    claim.any_after = any_before(circuit_, {vertices.rbegin(), vertices.rend()});
    std::ranges::reverse(claim.any_after);
  }
  // The commonest fault is a vertex by itself.
  const std::size_t sure = std::ranges::count(vertices, kTrue);
  for (std::uint32_t at = 0; at < vertices.size(); ++at) {
    Literals exits;
    for (const Network::Arc& arc : claim.network.arcs[at]) {
      if (arc.to != at) exits.push_back(arc.is_there == kTrue ? vertices[arc.to] : arc.is_there);
    }
    circuit_.charge(exits.size(), sizeof(Network::Arc) * exits.size());
    require_way_out(claim, {&at, 1}, std::move(exits),
                    sure > (vertices[at] == kTrue ? 1U : 0U) ? kTrue : kFalse);
  }
}

// The solver chooses two sides, both with a vertex that is there, and no arc between them.
void Cuts::require_split(const Network& network, Literal guard) {
  const Literals& vertices = network.vertices;
  const Literals sides = mapped(vertices, [&](Literal) { return circuit_.input(); });
  for (const int sign : {1, -1}) {
    Literals on_side;
    for (std::size_t at = 0; at < vertices.size(); ++at) {
      on_side.push_back(circuit_.both(vertices[at], sign * sides[at]));
      for (const Network::Arc& arc : network.arcs[at])
        circuit_.require_any(
            {-guard, -on_side.back(), -arc.is_there, -vertices[arc.to], sign * sides[arc.to]});
    }
    circuit_.require_some(std::move(on_side), guard);
  }
}

// If a vertex of the group is there, and so is one `elsewhere`, then one of the exits opens.
void Cuts::require_way_out(const Claim& claim, std::span<const std::uint32_t> group, Literals exits,
                           Literal elsewhere) {
  constexpr std::size_t kMostCuts = 8;
  const Literals& vertices = claim.network.vertices;
  Literals members = mapped(group, [&](std::uint32_t at) { return vertices[at]; });
  sort_unique(members);
  if (members.back() == kTrue) members = {kTrue};
  Literals others{elsewhere};
  if (!claim.any_before.empty()) {
    const auto [first, last] = std::ranges::minmax(group);
    others = {claim.any_before[first], claim.any_after[last], elsewhere};
  }
  const std::size_t stride = (members.size() + kMostCuts - 1) / kMostCuts;
  exits.insert(exits.end(), {-claim.guard, 0, 0});
  for (std::size_t at = 0; at < members.size(); at += stride) {
    for (const Literal other : others) {
      exits.end()[-2] = -members[at];
      exits.back() = -other;
      circuit_.require_any(exits);
    }
  }
}

bool Cuts::add_against(const Claim& claim, const std::function<bool(Literal)>& holds) {
  const Network& network = claim.network;
  const Literals& vertices = network.vertices;
  const auto size = static_cast<std::uint32_t>(vertices.size());
  const std::vector<bool> is_there = mapped(vertices, holds);
  std::vector<std::uint32_t> group_of(size, kNoGroup);
  std::vector<Group> groups;
  // The others should join the group with a vertex that is sure to be there, or else the largest.
  std::uint32_t anchor = kNoGroup;
  for (std::uint32_t at = 0; at < size; ++at) {
    if (is_there[at] && group_of[at] == kNoGroup) {
      const auto mark = static_cast<std::uint32_t>(groups.size());
      groups.push_back(spread(network, at, group_of, mark, [&](const Network::Arc& arc) {
        return is_there[arc.to] && (arc.is_there == kTrue || holds(arc.is_there));
      }));
    }
  }
  if (groups.size() <= 1) return false;
  const auto rank = [&](std::uint32_t at) {
    return std::pair(vertices[at] == kTrue, groups[group_of[at]].size());
  };
  for (std::uint32_t at = 0; at < size; ++at) {
    if (is_there[at] && (anchor == kNoGroup || rank(at) > rank(anchor))) anchor = at;
  }
  for (std::uint32_t mark = 0; mark < groups.size(); ++mark) {
    Literals exits;
    for (const std::uint32_t at : groups[mark]) {
      for (const Network::Arc& arc : network.arcs[at]) {
        if (group_of[arc.to] != mark)
          exits.push_back(is_there[arc.to] ? arc.is_there : vertices[arc.to]);
      }
    }
    const std::uint32_t other = mark != group_of[anchor] ? anchor : groups[mark == 0 ? 1 : 0][0];
    require_way_out(claim, groups[mark], std::move(exits), vertices[other]);
  }
  return true;
}

bool Cuts::add_against(const std::function<bool(Literal)>& holds, Work& work) {
  constexpr Work kWorkPerVertex = 50;
  bool is_faulty = false;
  for (const Claim& claim : claims_) {
    if (!holds(claim.guard)) continue;
    work += kWorkPerVertex * claim.network.vertices.size();
    is_faulty |= add_against(claim, holds);
  }
  return is_faulty;
}

}  // namespace pzl::sat
