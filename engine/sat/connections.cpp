#include "engine/sat/connections.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/sat/grouping.hpp"

namespace pzl::sat {
namespace {

// Per literal, whether any of those before it holds.
Literals any_before(Circuit& circuit, const Literals& literals) {
  Literals before(literals.size(), kFalse);
  for (std::size_t at = 1; at < literals.size(); ++at)
    before[at] = circuit.either(before[at - 1], literals[at - 1]);
  return before;
}

// Whether its vertices have different places, and each arc is one step along an axis.
bool is_grid(const Network& network) {
  const std::vector<Network::Place>& places = network.places;
  if (places.size() != network.vertices.size() || has_repeat(places)) return false;
  for (std::size_t at = 0; at < places.size(); ++at) {
    const auto [x, y] = places[at];
    for (const Network::Arc& arc : network.arcs[at]) {
      if (std::abs(places[arc.to].first - x) + std::abs(places[arc.to].second - y) != 1)
        return false;
    }
  }
  return true;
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

void Connections::post(Network network, Guards guards) {
  if (guards.fails != kFalse) require_split(network, guards.fails);
  if (guards.holds == kFalse) return;
  Claim& claim = claims_.emplace_back(Claim{std::move(network), guards.holds});
  const Literals& vertices = claim.network.vertices;
  if (const auto other = by_vertices_.find(negated(vertices)); other != by_vertices_.end())
    forbid_crossing(claim, claims_[other->second]);
  by_vertices_.emplace(vertices, claims_.size() - 1);
  const std::size_t sure = std::ranges::count(vertices, kTrue);
  if (sure == 0) {
    claim.any_before = any_before(circuit_, vertices);
    claim.any_after = any_before(circuit_, {vertices.rbegin(), vertices.rend()});
    std::ranges::reverse(claim.any_after);
  }
  // The commonest fault is a vertex by itself.
  for (std::uint32_t at = 0; at < vertices.size() && !claim.network.has_no_lone_vertex; ++at) {
    Literals exits;
    for (const Network::Arc& arc : claim.network.arcs[at]) {
      if (arc.to != at) exits.push_back(arc.is_there == kTrue ? vertices[arc.to] : arc.is_there);
    }
    circuit_.charge(exits.size(), sizeof(Network::Arc) * exits.size());
    const bool has_other = sure > (vertices[at] == kTrue ? 1U : 0U);
    require_way_out(claim, {&at, 1}, std::move(exits),
                    others(claim, {&at, 1}, has_other ? kTrue : kFalse));
  }
}

// Two connected sets that share no vertex cannot cross in the plane, so they do not hold the two
// diagonals of one square. Cuts would find that out for one ring of vertices at a time.
void Connections::forbid_crossing(const Claim& a, const Claim& b) {
  const std::vector<Network::Place>& places = a.network.places;
  if (places != b.network.places || !is_grid(a.network) || !is_grid(b.network)) return;
  std::map<Network::Place, Literal> at_place;
  for (std::size_t at = 0; at < places.size(); ++at) at_place[places[at]] = a.network.vertices[at];
  for (const auto& [place, here] : at_place) {
    const auto [x, y] = place;
    const auto right = at_place.find({x + 1, y}), below = at_place.find({x, y + 1});
    const auto across = at_place.find({x + 1, y + 1});
    if (right == at_place.end() || below == at_place.end() || across == at_place.end()) continue;
    for (const int sign : {1, -1}) {
      circuit_.require_any({-a.guard, -b.guard, sign * here, sign * across->second,
                            -sign * right->second, -sign * below->second});
    }
  }
}

// The solver chooses two sides, both with a vertex that is there, and no arc between them.
void Connections::require_split(const Network& network, Literal guard) {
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

Literals Connections::others(const Claim& claim, std::span<const std::uint32_t> group,
                             Literal one) {
  if (claim.any_before.empty() || one == kTrue) return {one};
  const auto [first, last] = std::ranges::minmax(group);
  return {claim.any_before[first], claim.any_after[last], one};
}

// If a vertex of the group is there, and one of the others holds, then one of the exits opens.
void Connections::require_way_out(const Claim& claim, std::span<const std::uint32_t> group,
                                  Literals exits, const Literals& others) {
  // While its exits are shut, a group that is made of edges seldom comes back without one member.
  const std::size_t most_cuts = claim.network.has_no_lone_vertex ? 1 : 8;
  Literals members = mapped(group, [&](std::uint32_t at) { return claim.network.vertices[at]; });
  if (std::ranges::count(members, kTrue) > 0) members = {kTrue};
  sort_unique(members);
  exits.insert(exits.end(), {-claim.guard, 0, 0});
  const std::size_t stride = (members.size() + most_cuts - 1) / most_cuts;
  for (std::size_t at = 0; at < members.size(); at += stride) {
    for (const Literal other : others) {
      exits.end()[-2] = -members[at];
      exits.back() = -other;
      circuit_.require_any(exits);
    }
  }
}

bool Connections::add_against(const Claim& claim, const Holds& holds, Work& work) {
  constexpr std::size_t kFewExits = 18, kMostSearches = 32, kPlainRounds = 32;
  constexpr Work kWorkPerVertex = 40;
  const Network& network = claim.network;
  const Literals& vertices = network.vertices;
  work += kWorkPerVertex * vertices.size();
  const Grouping found(network, holds);
  const std::vector<Group>& groups = found.groups;
  if (groups.size() <= 1) return false;
  const std::uint32_t anchor = found.anchor();
  std::size_t searches = 0;
  for (std::uint32_t mark = 0; mark < groups.size(); ++mark) {
    const Group& group = groups[mark];
    const std::uint32_t goal = mark != found.group_of[anchor] ? anchor : groups[mark == 0][0];
    // Most puzzles are over in a few rounds, which would not repay a search of the whole network.
    const bool is_early = rounds_ < kPlainRounds;
    if (is_early && mark == found.group_of[anchor]) continue;
    Literals exits = found.exits(mark);
    if (is_early || exits.size() <= kFewExits || ++searches > kMostSearches) {
      require_way_out(claim, group, std::move(exits), others(claim, group, vertices[goal]));
    } else {
      work += kWorkPerVertex * vertices.size();
      require_way_out(claim, group, found.exits_towards(mark, goal), {vertices[goal]});
    }
  }
  return true;
}

bool Connections::add_against(const Holds& holds, Work& work) {
  bool is_faulty = false;
  for (const Claim& claim : claims_)
    is_faulty |= holds(claim.guard) && add_against(claim, holds, work);
  rounds_ += is_faulty;
  return is_faulty;
}

}  // namespace pzl::sat
