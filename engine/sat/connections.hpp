// "These vertices and arcs, each there if its literal holds, are connected."
#pragma once

#include <functional>

#include "engine/sat/circuit.hpp"
#include "engine/search/search.hpp"

namespace pzl::sat {

// An arc counts only if both its ends are there. In every model that needs the claim, a set of
// vertices that an arc enters must also have one that leaves it: an edge is an arc each way.
struct Network {
  struct Arc {
    std::uint32_t to;
    Literal is_there = kTrue;
  };

  Literals vertices;
  std::vector<std::vector<Arc>> arcs;  // By the vertex that they leave.
};

// Exact, but of about the square of the network's size.
Literal connected_gate(Circuit& circuit, const Network& network);

// The claims that are left out of the clauses, until a model breaks them.
class Cuts {
 public:
  explicit Cuts(Circuit& circuit) : circuit_(circuit) {}

  void post(Network network, Guards guards);
  // Adds a clause against each fault in a model, and returns whether there was any.
  bool add_against(const std::function<bool(Literal)>& holds, Work& work);

 private:
  struct Claim {
    Network network;
    Literal guard;
    // Per vertex, whether any with a lower number is there, or with a higher.
    Literals any_before, any_after;
  };

  void require_split(const Network& network, Literal guard);
  void require_way_out(const Claim& claim, std::span<const std::uint32_t> group, Literals exits,
                       Literal elsewhere);
  bool add_against(const Claim& claim, const std::function<bool(Literal)>& holds);

  Circuit& circuit_;
  std::vector<Claim> claims_;
};

}  // namespace pzl::sat
