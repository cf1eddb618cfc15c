#include "engine/count/slots/graphs/network_steps.hpp"

namespace pzl::layered {
namespace {

using Fate = NetworkSteps::Fate;

// A capped vertex is bare or in a component just while it has no edge or one, and may take more.
Fate fate_of(const Network::Vertex& vertex, unsigned code, bool drawn, std::uint32_t edges_left) {
  const Fate when_done = edges_left == 0 ? Fate::Leaves : Fate::Fills;
  if (code == kFull) return drawn ? Fate::Dies : when_done;
  const unsigned degree = (code == kUntouched ? 0 : 1) + (drawn ? 1 : 0);
  if (!vertex.is_capped) {
    if (edges_left > 0) return Fate::Stays;
    return degree == 0 && vertex.is_needed() ? Fate::Dies : Fate::Leaves;
  }
  for (unsigned more = 1; more <= edges_left && degree + more <= 2; ++more) {
    if (vertex.degrees[degree + more]) return Fate::Stays;
  }
  return vertex.degrees[degree] ? when_done : Fate::Dies;
}

}  // namespace

NetworkSteps::NetworkSteps(const Network& network, Crossings crossings)
    : network_(network),
      crossings_(std::move(crossings)),
      needed_later_(std::ranges::count_if(network.vertices, &Network::Vertex::is_needed)),
      counts_tips_(network.linked && network.is_paths &&
                   std::ranges::count_if(network.vertices, &Network::Vertex::may_be_tip) > 2) {}

void NetworkSteps::advance() {
  steps_.clear();
  for (const Crossing& crossing : crossings_.at(depth_++)) {
    Step step{&network_.edges[crossing.edge], end_for(crossing.ends[0]), end_for(crossing.ends[1]),
              crossing.hands_over};
    step.may_end = needed_later_ == 0;
    if (step.may_end) step.needed = needed_;
    steps_.push_back(std::move(step));
  }
}

NetworkSteps::End NetworkSteps::end_for(const Crossing::End& end) {
  const Network::Vertex& vertex = network_.vertices[end.vertex];
  if (vertex.is_needed() && end.enters) {
    --needed_later_;
    needed_.push_back(end.place);
  }
  if (end.edges_left == 0) std::erase(needed_, end.place);
  End made{end.place, end.enters && vertex.stands_alone};
  for (const bool drawn : {false, true}) {
    for (const unsigned code : {kUntouched, kFull, kFirstName})
      made.fates[drawn][code] = fate_of(vertex, code, drawn, end.edges_left);
  }
  return made;
}

}  // namespace pzl::layered
