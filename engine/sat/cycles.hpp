// Claims about the cycles of a network of edges, whose vertices are all there.
#pragma once

#include "engine/sat/network.hpp"
#include "engine/search/search.hpp"

namespace pzl::sat {

// Where the guard holds, no cycle has all its edges; or none has all but one.
class CycleBan {
 public:
  enum class Kind : std::uint8_t { Whole, AllButOne };

  // The shortest cycles get their clauses at once.
  CycleBan(Circuit& circuit, Network network, Kind kind, Literal guard);

  // Adds a clause against each such cycle that it finds in a model, and returns whether it found
  // any.
  bool add_against(const Holds& holds, Work& work);

 private:
  void ban_short_cycles(std::vector<std::uint32_t>& path, Literals& clause);

  Circuit& circuit_;
  Network network_;
  Kind kind_;
  Literal guard_;
};

// Where the guard holds, some cycle has all its edges.
void require_cycle(Circuit& circuit, const Network& network, Literal guard);

}  // namespace pzl::sat
