// Exact gates for a network of edges, whose vertices are all there: a union-find in logic.
//
// Each vertex in turn is merged into its parent, the first later vertex that it has an edge to. The
// parent takes over its other edges. On a board this takes about cells * width * width gates.
#pragma once

#include <map>

#include "engine/sat/network.hpp"

namespace pzl::sat {

class Forest {
 public:
  // The network must outlive it.
  Forest(Circuit& circuit, const Network& network);

  // Each means what its Op does.
  Literal is_linked();
  Literal is_acyclic();
  Literal is_closed();
  // Per vertex, whether it is the start or is joined to it.
  const Literals& joined_to(std::uint32_t start);
  bool has_joined_to(std::uint32_t start) const { return joined_.contains(start); }

 private:
  using Later = std::map<std::uint32_t, Literal>;  // For some vertices after a given one.

  Circuit& circuit_;
  const Network& network_;
  std::vector<Later> parents_;
  std::vector<std::pair<Literal, Literal>> doubles_;  // If both hold, a merge has doubled an edge.
  std::map<std::uint32_t, Literals> joined_;
};

}  // namespace pzl::sat
