// What each edge of a network does to a state. A linked network is over once a component leaves the
// frontier; the state is then all bare, but for kFull in one more place.
#pragma once

#include "engine/count/slots/graphs/components.hpp"
#include "engine/count/slots/graphs/network.hpp"

namespace pzl::layered {

class NetworkSteps {
 public:
  enum class Fate : std::uint8_t { Stays, Fills, Leaves, Dies };
  enum class Outcome : std::uint8_t { Goes, Ends, Dies };

  struct End {
    unsigned place = 0;
    bool starts_component = false;
    std::array<std::array<Fate, 3>, 2> fates{};  // By whether the edge is drawn, and by its code.

    Fate fate(bool drawn, unsigned code) const { return fates[drawn][std::min(code, kFirstName)]; }
  };
  struct Step {
    const Network::Edge* edge = nullptr;
    End a, b;
    bool hands_over = false;
    bool may_end = false;          // No vertex that needs an edge is still to come.
    std::vector<unsigned> needed;  // The places of those on the frontier, if it may end.
  };

  NetworkSteps(const Network& network, Crossings crossings);

  unsigned places() const { return crossings_.places; }
  // Linked paths are one path or loop, so at most two of its pieces can have left a tip behind.
  bool counts_tips() const { return counts_tips_; }
  // Turns to the next slot. The steps are those of its edges, and of any fixed ones.
  void advance();
  const std::vector<Step>& steps() const { return steps_; }
  bool is_last() const { return depth_ == network_.scope.size(); }

  // Takes a state past the slot. Returns whether the rules can still hold.
  template <class Row>
  bool follow(Row& row, std::size_t option) const {
    for (const Step& step : steps_) {
      const bool drawn = step.edge->is_drawn(option);
      if (is_over(row)) {
        if (drawn) return false;
        continue;
      }
      const Outcome outcome = cross(row, step, drawn);
      if (outcome == Outcome::Dies || (outcome == Outcome::Ends && !end(row, step))) return false;
    }
    if (counts_tips_ && row.has_three_alone(places())) return false;
    return !is_last() || !network_.needs_an_edge || is_over(row);
  }

  // It reads only the components of the edge's ends.
  template <class Row>
  Outcome cross(Row& row, const Step& step, bool drawn) const {
    const End &a = step.a, &b = step.b;
    if (a.starts_component) start(row, a);
    const Fate fate_of_a = a.fate(drawn, row.get(a.place));
    const Fate fate_of_b = b.fate(drawn, b.starts_component ? kFirstName
                                         : step.hands_over  ? kUntouched
                                                            : row.get(b.place));
    if (fate_of_a == Fate::Dies || fate_of_b == Fate::Dies) return Outcome::Dies;
    unsigned ended = 0;
    if (step.hands_over && drawn) {
      start(row, a);
    } else if (step.hands_over) {
      ended += suffer(row, a, fate_of_a);
      if (b.starts_component) start(row, b);
    } else {
      if (drawn) start(row, a);
      if (drawn || b.starts_component) start(row, b);
      if (drawn && !row.join(a.place, b.place) && network_.acyclic) return Outcome::Dies;
      ended += suffer(row, a, fate_of_a);
    }
    ended += suffer(row, b, fate_of_b);
    if (ended == 0 || !network_.linked) return Outcome::Goes;
    return ended == 1 && step.may_end ? Outcome::Ends : Outcome::Dies;
  }

 private:
  template <class Row>
  static void start(Row& row, const End& end) {
    if (row.get(end.place) == kUntouched) row.set(end.place, kFirstName + end.place);
  }

  // Returns whether that is the end of its component.
  template <class Row>
  static bool suffer(Row& row, const End& end, Fate fate) {
    if (fate == Fate::Stays) return false;
    const unsigned code = fate == Fate::Fills ? kFull : kUntouched;
    if (row.get(end.place) >= kFirstName) return row.remove(end.place, code);
    row.set(end.place, code);
    return false;
  }

  template <class Row>
  bool end(Row& row, const Step& step) const {
    const auto is_bare = [&](unsigned place) { return row.get(place) == kUntouched; };
    if (row.has_names() || std::ranges::any_of(step.needed, is_bare)) return false;
    row.clear();
    row.set(places(), kFull);
    return true;
  }

  template <class Row>
  bool is_over(const Row& row) const {
    return row.get(places()) == kFull;
  }

  End end_for(const Crossing::End& end);

  const Network& network_;
  Crossings crossings_;
  std::uint32_t depth_ = 0;
  std::vector<Step> steps_;
  std::vector<unsigned> needed_;  // Places.
  std::size_t needed_later_;      // Vertices.
  bool counts_tips_;
};

}  // namespace pzl::layered
