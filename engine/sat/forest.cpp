#include "engine/sat/forest.hpp"

#include <algorithm>

#include "base/mapped.hpp"

namespace pzl::sat {

Forest::Forest(Circuit& circuit, const Network& network)
    : circuit_(circuit), network_(network), parents_(network.arcs.size()) {
  network.for_each_edge(
      [&](std::uint32_t from, const Network::Arc& arc) { parents_[from][arc.to] = arc.is_there; });
  // Until a vertex has its turn, its entries are its edges.
  for (Later& later : parents_) {
    Literal has_parent = kFalse;
    for (auto entry = later.begin(); entry != later.end();) {
      auto& [parent, edge] = *entry++;
      const Literal is_parent = circuit.both(edge, -has_parent);
      has_parent = circuit.either(has_parent, edge);
      edge = is_parent;
      for (auto other = entry; other != later.end(); ++other) {
        Literal& own = parents_[parent].try_emplace(other->first, kFalse).first->second;
        const Literal taken_over = circuit.both(is_parent, other->second);
        doubles_.emplace_back(own, taken_over);
        own = circuit.either(own, taken_over);
      }
    }
  }
}

// At most one root has an edge.
Literal Forest::is_linked() {
  Literals roots;
  for (std::size_t at = 0; at < parents_.size(); ++at) {
    Literals tests = mapped(parents_[at], [](const auto& parent) { return -parent.second; });
    tests.push_back(circuit_.any(mapped(network_.arcs[at], &Network::Arc::is_there)));
    roots.push_back(circuit_.all(std::move(tests)));
  }
  return circuit_.at_most_one(roots);
}

Literal Forest::is_acyclic() {
  return -circuit_.any(
      mapped(doubles_, [&](const auto& pair) { return circuit_.both(pair.first, pair.second); }));
}

// Any two vertices that may be parents of a third have an entry of their own.
Literal Forest::is_closed() {
  std::vector<Later> joined(parents_.size());
  for (std::size_t at = parents_.size(); at-- > 0;) {
    for (const auto& entry : parents_[at]) {
      const std::uint32_t to = entry.first;
      joined[at][to] = circuit_.any(mapped(parents_[at], [&](const auto& parent) {
        const auto [a, b] = std::minmax(parent.first, to);
        return circuit_.both(parent.second, a == b ? kTrue : joined[a].at(b));
      }));
    }
  }
  Literals tests;
  network_.for_each_edge([&](std::uint32_t from, const Network::Arc& arc) {
    tests.push_back(circuit_.either(arc.is_there, -joined[from].at(arc.to)));
  });
  return circuit_.all(std::move(tests));
}

// It goes up to the root, and then down to all that lie under it.
const Literals& Forest::joined_to(std::uint32_t start) {
  Literals& joined = joined_[start];
  if (!joined.empty()) return joined;
  std::vector<Literals> ways(parents_.size());
  ways[start] = {kTrue};
  for (std::size_t at = 0; at < parents_.size(); ++at) {
    joined.push_back(circuit_.any(std::move(ways[at])));
    for (const auto& [parent, is_parent] : parents_[at])
      ways[parent].push_back(circuit_.both(joined[at], is_parent));
  }
  for (std::size_t at = parents_.size(); at-- > 0;) {
    Literals tests{joined[at]};
    for (const auto& [parent, is_parent] : parents_[at])
      tests.push_back(circuit_.both(is_parent, joined[parent]));
    joined[at] = circuit_.any(std::move(tests));
  }
  return joined;
}

}  // namespace pzl::sat
