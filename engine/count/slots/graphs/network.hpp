// What Op::Linked, Op::Acyclic and the rules on degrees ask of one list of edges.
#pragma once

#include "engine/count/slots/graphs/crossings.hpp"
#include "engine/count/slots/graphs/graphs.hpp"

namespace pzl::layered {

struct Network {
  struct Edge {
    std::array<std::uint32_t, 2> ends{};
    SlotId slot;              // kNoSlot if it is always drawn.
    std::vector<bool> drawn;  // Per option.

    bool is_drawn(std::size_t option) const { return slot == kNoSlot || drawn[option]; }
  };
  // A capped vertex has at most two drawn edges, and is held to `degrees`. Of any other, the state
  // says only whether it has some.
  struct Vertex {
    std::array<bool, 3> degrees{true, true, true};
    bool is_capped = false;
    // It is a component from the start, since nothing need tell that from having no edge yet.
    bool stands_alone = false;

    bool is_needed() const { return !degrees[0]; }
    bool may_be_tip() const { return degrees[1]; }
  };

  std::vector<Edge> edges;
  std::vector<Vertex> vertices;
  Scope scope;
  bool linked = false, acyclic = false;
  bool needs_an_edge = false;  // Only if it is linked.
  bool is_paths = false;       // Every vertex is capped.
};

TrackedRule network_rule(Network network, Meter& meter);

}  // namespace pzl::layered
