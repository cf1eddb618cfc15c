// "These vertices and arcs, each there if its literal holds, are connected."
#pragma once

#include <map>

#include "engine/sat/circuit.hpp"
#include "engine/search/search.hpp"

namespace pzl::sat {

// An arc counts only if both its ends are there. An edge is an arc each way, with one literal. Arcs
// may go one way only if all vertices are there, and the arcs that count make cycles.
struct Network {
  struct Arc {
    std::uint32_t to;
    Literal is_there = kTrue;
  };

  Literals vertices;
  std::vector<std::vector<Arc>> arcs;  // By the vertex that they leave.
  using Place = std::pair<std::int64_t, std::int64_t>;
  std::vector<Place> places;  // Where the vertices can be drawn, if that is known.
};

// Exact, but of about the square of the network's size.
Literal connected_gate(Circuit& circuit, const Network& network);

// The claims that are left out of the clauses, until a model breaks them.
class Cuts {
 public:
  explicit Cuts(Circuit& circuit) : circuit_(circuit) {}

  void post(Network network, Guards guards);
  // Adds a clause against each fault in a model, and returns whether there was any.
  bool add_against(const Holds& holds, Work& work);

 private:
  struct Claim {
    Network network;
    Literal guard;
    // Per vertex, whether any with a lower number is there, or with a higher.
    Literals any_before, any_after;
  };

  void forbid_crossing(const Claim& a, const Claim& b);
  void require_split(const Network& network, Literal guard);
  void require_way_out(const Claim& claim, std::span<const std::uint32_t> group, Literals exits,
                       const Literals& others);
  // Literals that each say that a vertex outside the group is there, as `one` does.
  static Literals others(const Claim& claim, std::span<const std::uint32_t> group, Literal one);
  bool add_against(const Claim& claim, const Holds& holds, Work& work);

  Circuit& circuit_;
  std::vector<Claim> claims_;
  std::map<Literals, std::size_t> by_vertices_;
  std::size_t rounds_ = 0;  // Of cuts.
};

}  // namespace pzl::sat
