// Backtracking with forward checking, written to be read. engine/backtrack is the same search with
// a propagator for each kind of rule, a trail in place of the copies, and a cursor.
//
// Give one unknown a value. Wherever a rule is left with just one open unknown, strike out the
// values that would break it. Go on with the unknown that has the fewest values left.
#pragma once

#include <algorithm>
#include <cassert>
#include <functional>
#include <numeric>
#include <vector>

#include "engine/normal/formula.hpp"

namespace pzl::textbook {

class Backtracker {
 public:
  using Visit = std::function<void(const Assignment&)>;

  // The model has no pieces, and must outlive it.
  explicit Backtracker(const Model& model) : model_(model), values_(model.slot_count(), kOpen) {
    assert(!model.has_pieces());
    for (const Rule& rule : model.rules) rules_.emplace_back(model, rule.holds);
  }

  void solve(const Visit& visit) {
    Domains domains;
    for (const DomainId id : model_.unknowns) {
      std::vector<SlotValue>& all = domains.emplace_back(model_.domains[id].values.size());
      std::iota(all.begin(), all.end(), 0);
    }
    extend(domains, visit);
  }

 private:
  using Domains = std::vector<std::vector<SlotValue>>;  // Per unknown, the values that are left.

  // The domains are a copy, so going back needs no undoing.
  void extend(Domains domains, const Visit& visit) {
    const auto survives = [&](Formula& rule) { return check_forward(rule, domains); };
    if (!has_enough_tiles() || !std::ranges::all_of(rules_, survives)) return;
    const SlotId unknown = scarcest_unknown(domains);
    if (!unknown.valid()) return visit(values_);
    for (const SlotValue value : domains[unknown]) {
      values_[unknown] = value;
      extend(domains, visit);
    }
    values_[unknown] = kOpen;
  }

  // Returns false if the rule is broken.
  bool check_forward(Formula& rule, Domains& domains) {
    std::vector<SlotId> open;
    for (const SlotId slot : rule.slots()) {
      if (values_[slot] == kOpen) open.push_back(slot);
    }
    if (open.size() != 1) return !open.empty() || rule.holds(values_);
    std::erase_if(domains[open[0]], [&](SlotValue value) {
      values_[open[0]] = value;
      return !rule.holds(values_);
    });
    values_[open[0]] = kOpen;
    return true;
  }

  // There are as many tiles as cells, so if none is used too often then all are used in the end.
  bool has_enough_tiles() const {
    std::vector<std::uint32_t> left = model_.tiles;
    for (std::size_t cell = 0; cell < model_.cells.size() && !left.empty(); ++cell) {
      if (values_[cell] != kOpen && left[values_[cell]]-- == 0) return false;
    }
    return true;
  }

  // Not valid if every unknown has its value.
  SlotId scarcest_unknown(const Domains& domains) const {
    SlotId best;
    for (SlotId slot(0); slot < domains.size(); ++slot.index) {
      if (values_[slot] != kOpen) continue;
      if (!best.valid() || domains[slot].size() < domains[best].size()) best = slot;
    }
    return best;
  }

  const Model& model_;
  std::vector<Formula> rules_;
  Assignment values_;
};

}  // namespace pzl::textbook
