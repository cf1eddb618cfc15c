// What Op::Closed and the rules on each Op::Reach ask of the components of one list of edges.
#pragma once

#include "engine/count/slots/graphs/crossings.hpp"
#include "engine/count/slots/graphs/graphs.hpp"

namespace pzl::layered {

struct Partition {
  // A state holds a byte for each slot that an edge still waits to read.
  static constexpr std::size_t kMostOptions = 256;

  struct Edge {
    std::array<std::uint32_t, 2> ends{};
    Scope slots;              // At most two.
    std::vector<bool> there;  // Per tuple of their options, in counting order.
  };
  // A number that each component has: how many of these vertices it holds, or of all if none is
  // listed. No rule tells `cap` from a greater number.
  struct Measure {
    std::vector<std::uint32_t> counted;
    std::size_t cap = 0;
  };
  // The numbers that the component of one vertex may end with, by the option of at most one slot.
  // The last verdict of each list holds for all greater numbers too.
  struct Demand {
    std::uint32_t vertex = 0, measure = 0;
    SlotId slot;
    std::vector<std::vector<bool>> allowed;
  };

  std::vector<Edge> edges;
  std::size_t vertices = 0;
  std::vector<Measure> measures;
  std::vector<Demand> demands;
  bool closed = false;
  Scope scope;
};

TrackedRule partition_rule(Partition partition, Options& options);

}  // namespace pzl::layered
