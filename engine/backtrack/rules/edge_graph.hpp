// The network that an Op::Linked, Op::Acyclic, Op::Closed or Op::Reach reads, with a literal for
// each edge. Its vertices are numbered afresh, so a few links on a large board stay cheap.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "engine/backtrack/store/builder.hpp"
#include "engine/backtrack/store/store.hpp"
#include "engine/model/edges.hpp"

namespace pzl::backtrack {

using Vertex = std::uint32_t;

class EdgeGraph {
 public:
  struct Edge {
    Vertex a, b;
    Literal there;
  };
  struct Arc {
    Vertex to;
    Literal there;
  };

  // `cells` get a vertex even if they are the end of no edge.
  EdgeGraph(const Edges& edges, std::span<const Literal> there,
            std::vector<std::uint32_t> cells = {});

  Vertex size() const { return static_cast<Vertex>(cells_.size()); }
  // Per vertex, ascending.
  std::span<const std::uint32_t> cells() const { return cells_; }
  Vertex vertex_of(std::uint32_t cell) const;
  std::span<const Edge> edges() const { return edges_; }
  std::span<const Arc> arcs_of(Vertex vertex) const {
    return {arcs_.data() + starts_[vertex], arcs_.data() + starts_[vertex + 1]};
  }

  void watch(Builder& builder) const;
  // Gives each vertex the least one that it is surely joined to. Returns whether an edge is open.
  bool find_leaders(Store& store, Vertex* leaders) const;

 private:
  std::vector<std::uint32_t> cells_, starts_;
  std::vector<Edge> edges_;
  std::vector<Arc> arcs_;
};

// Union-find in a store's scratch space. No vertex is less than its leader, so one pass upwards
// gives each its final one.
inline void unite(Vertex* leaders, Vertex a, Vertex b) {
  while (leaders[a] != a) a = leaders[a] = leaders[leaders[a]];
  while (leaders[b] != b) b = leaders[b] = leaders[leaders[b]];
  leaders[std::max(a, b)] = std::min(a, b);
}
inline void flatten(Vertex* leaders, Vertex size) {
  for (Vertex vertex = 0; vertex < size; ++vertex) leaders[vertex] = leaders[leaders[vertex]];
}

// Hands out one array after another from a store's scratch space.
class ScratchArrays {
 public:
  ScratchArrays(Store& store, std::size_t total) : rest_(store.scratch(total).data()) {}
  std::uint32_t* take(std::size_t size) { return std::exchange(rest_, rest_ + size); }

 private:
  std::uint32_t* rest_;
};

// What other rules say of how many edges are there at a vertex.
struct Degree {
  std::uint32_t least = 0, most = 0;
  bool even = false;
};

// Each `holds` is the operation's truth value. There is a degree for each vertex.
void post_linked(Builder& builder, Literal holds, EdgeGraph graph, std::vector<Degree> degrees);
void post_acyclic(Builder& builder, Literal holds, EdgeGraph graph);

// All that is asked about the regions of one network. A `reason` is the rule that asks.
struct RegionQuestions {
  // How many of some cells are in the start's region.
  struct Count {
    std::uint32_t start;
    Term result;
    Reason reason;
  };
  struct Pair {
    std::uint32_t a, b;
    Literal together;
    Reason reason;
  };
  struct Closed {
    Literal holds;
    Reason reason;
  };

  // By the cells that count; all do if there are none.
  std::map<std::vector<std::uint32_t>, std::vector<Count>> counts;
  std::vector<Pair> pairs;
  std::optional<Closed> closed;
  // Each edge is there just when its two cells, which are Small slots, have the same position.
  bool by_value = false;
};
void post_regions(Builder& builder, const Edges& edges, std::span<const Literal> there,
                  const RegionQuestions& questions);

}  // namespace pzl::backtrack
