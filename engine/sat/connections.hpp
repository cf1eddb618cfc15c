// "These vertices and arcs, each there if its literal holds, are connected."
#pragma once

#include <map>

#include "engine/sat/network.hpp"
#include "engine/search/search.hpp"

namespace pzl::sat {

// Exact, but of about the square of the network's size.
Literal connected_gate(Circuit& circuit, const Network& network);

// The claims that are left out of the clauses, until a model breaks them.
class Connections {
 public:
  explicit Connections(Circuit& circuit) : circuit_(circuit) {}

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
