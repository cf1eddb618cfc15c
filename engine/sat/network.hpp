// Vertices and arcs, each there if its literal holds.
#pragma once

#include "engine/sat/circuit.hpp"

namespace pzl::sat {

// An arc counts only if both its ends are there, and one with a literal of its own implies that
// they are. An edge is an arc each way, with one literal. Arcs may go one way only if all vertices
// are there, and the arcs that count make cycles.
struct Network {
  struct Arc {
    std::uint32_t to;
    Literal is_there = kTrue;
  };

  Literals vertices;
  std::vector<std::vector<Arc>> arcs;  // By the vertex that they leave.
  using Place = std::pair<std::int64_t, std::int64_t>;
  std::vector<Place> places;        // Where the vertices can be drawn, if that is known.
  bool has_no_lone_vertex = false;  // Each is there only if one of its arcs is.

  // Once each, from its lower end.
  template <class Visit>
  void for_each_edge(Visit visit) const {
    for (std::uint32_t from = 0; from < arcs.size(); ++from) {
      for (const Arc& arc : arcs[from]) {
        if (from < arc.to) visit(from, arc);
      }
    }
  }
};

}  // namespace pzl::sat
