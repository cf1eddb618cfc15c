// A model may ask thousands of questions about one network, each with an operand for every edge.
// These let a method deal with the network once.
#pragma once

#include <vector>

#include "engine/model/edges.hpp"
#include "engine/normal/problem.hpp"

namespace pzl {

// Whether two nodes that read edges read the same ones.
bool same_network(const Graph& graph, NodeId a, NodeId b);

// Per constraint, whether it reads a network with too many edges for a table of its cases.
std::vector<bool> read_large_networks(const Problem& problem);

}  // namespace pzl
