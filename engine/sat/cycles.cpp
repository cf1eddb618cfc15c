#include "engine/sat/cycles.hpp"

#include <algorithm>

#include "base/disjoint_sets.hpp"
#include "engine/sat/paths.hpp"

namespace pzl::sat {

CycleBan::CycleBan(Circuit& circuit, Network network, Kind kind, Literal guard)
    : circuit_(circuit), network_(std::move(network)), kind_(kind), guard_(guard) {
  std::vector<std::uint32_t> path;
  Literals clause{-guard};
  for (std::uint32_t least = 0; least < network_.arcs.size(); ++least) {
    path.assign({least});
    ban_short_cycles(path, clause);
  }
}

// The path starts at the cycle's least vertex. The clause denies the guard and the path's edges.
void CycleBan::ban_short_cycles(std::vector<std::uint32_t>& path, Literals& clause) {
  constexpr std::size_t kLongest = 4, kMostArcs = 6;
  const std::vector<Network::Arc>& arcs = network_.arcs[path.back()];
  if (arcs.size() > kMostArcs) return;
  for (const Network::Arc& arc : arcs) {
    clause.push_back(-arc.is_there);
    if (arc.to == path[0] && path.size() > 2 && path[1] < path.back()) {
      if (kind_ == Kind::Whole) circuit_.require_any(clause);
      for (std::size_t at = 1; kind_ == Kind::AllButOne && at < clause.size(); ++at) {
        clause[at] = -clause[at];
        circuit_.require_any(clause);
        clause[at] = -clause[at];
      }
    } else if (arc.to > path[0] && path.size() < kLongest &&
               std::ranges::count(path, arc.to) == 0) {
      path.push_back(arc.to);
      ban_short_cycles(path, clause);
      path.pop_back();
    }
    clause.pop_back();
  }
}

bool CycleBan::add_against(const Holds& holds, Work& work) {
  constexpr Work kWorkPerVertex = 60;
  if (!holds(guard_)) return false;
  work += kWorkPerVertex * network_.arcs.size();
  Paths paths(network_, holds, work);
  bool is_faulty = false;
  const auto ban = [&](std::uint32_t from, std::uint32_t to, Literal instead) {
    Literals clause = paths.against_detour(from, to);
    clause.push_back(instead);
    circuit_.require_some(std::move(clause), guard_);
    is_faulty = true;
  };
  DisjointSets sets(network_.arcs.size());
  network_.for_each_edge([&](std::uint32_t from, const Network::Arc& arc) {
    if (holds(arc.is_there) && !sets.join(from, arc.to) && kind_ == Kind::Whole)
      ban(from, arc.to, -arc.is_there);
  });
  if (kind_ == Kind::Whole) return is_faulty;
  network_.for_each_edge([&](std::uint32_t from, const Network::Arc& arc) {
    if (sets.leader(from) == sets.leader(arc.to) && !holds(arc.is_there))
      ban(from, arc.to, arc.is_there);
  });
  return is_faulty;
}

// The solver picks some edges that are there, and leaves none of them with a loose end.
void require_cycle(Circuit& circuit, const Network& network, Literal guard) {
  if (guard == kFalse) return;
  Literals picks;
  std::vector<Literals> picks_at(network.arcs.size());
  network.for_each_edge([&](std::uint32_t from, const Network::Arc& arc) {
    const Literal pick = picks.emplace_back(circuit.input());
    circuit.require_any({-pick, arc.is_there});
    for (const std::uint32_t end : {from, arc.to}) picks_at[end].push_back(pick);
  });
  for (Literals& clause : picks_at) {
    for (Literal& pick : clause) {
      pick = -pick;
      circuit.require_any(clause);
      pick = -pick;
    }
  }
  circuit.require_some(std::move(picks), guard);
}

}  // namespace pzl::sat
