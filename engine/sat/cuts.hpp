// All that is left out of the clauses, until a model breaks it.
#pragma once

#include <deque>

#include "engine/sat/connections.hpp"
#include "engine/sat/cycles.hpp"
#include "engine/sat/reaches.hpp"

namespace pzl::sat {

class Cuts {
 public:
  explicit Cuts(Circuit& circuit) : circuit_(circuit), connections_(circuit) {}

  void connect(Network network, Guards guards) { connections_.post(std::move(network), guards); }
  void ban_cycles(Network network, CycleBan::Kind kind, Literal guard) {
    if (guard != kFalse) bans_.emplace_back(circuit_, std::move(network), kind, guard);
  }
  Reaches& add_reaches(Sums& sums, Network network) {
    return reaches_.emplace_back(sums, std::move(network));
  }

  // Adds the clauses that had to wait until the rules were encoded.
  void prepare() {
    for (Reaches& reaches : reaches_) reaches.relate();
  }
  // Adds clauses against the faults in a model, and returns whether there was any. A fact holds
  // in every model.
  bool add_against(const Holds& holds, const Holds& is_fact, Work& work) {
    bool is_faulty = connections_.add_against(holds, work);
    for (CycleBan& ban : bans_) is_faulty |= ban.add_against(holds, work);
    for (Reaches& reaches : reaches_) is_faulty |= reaches.add_against(holds, is_fact, work);
    return is_faulty;
  }

 private:
  Circuit& circuit_;
  Connections connections_;
  std::deque<CycleBan> bans_;
  std::deque<Reaches> reaches_;
};

}  // namespace pzl::sat
