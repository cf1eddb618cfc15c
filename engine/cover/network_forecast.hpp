// What is known of the operations that read one network, while some of its edges are still open.
#pragma once

#include <span>
#include <vector>

#include "base/disjoint_sets.hpp"
#include "engine/model/bounds.hpp"
#include "engine/model/edges.hpp"

namespace pzl {

class NetworkForecast {
 public:
  explicit NetworkForecast(const Edges& edges);

  // Takes in the range of each edge's truth value.
  void read(std::span<const Bounds> truths);
  // Of a node that reads this network. It is exact if no edge was open.
  Bounds range_of(const Graph& graph, NodeId node);

 private:
  // The vertices, as they are joined by the edges that are there, or by all that may be.
  struct Joined {
    DisjointSets sets;
    std::vector<std::uint32_t> sizes;  // Per leader.
    bool has_loop = false;

    bool together(std::size_t a, std::size_t b) {
      return a == b || (std::max(a, b) < sizes.size() && sets.leader(a) == sets.leader(b));
    }
    std::size_t reach(const Graph& graph, std::span<const NodeId> cells);
  };
  enum class State : std::uint8_t { Absent, Open, There };

  void join(Joined& joined, State least);
  bool may_be_linked();
  bool may_be_closed();

  std::vector<std::array<std::uint32_t, 2>> ends_;
  std::vector<State> states_;
  std::size_t vertex_count_;
  bool any_open_ = false;
  Joined sure_, possible_;
};

}  // namespace pzl
