// Rules that read one slot only take values from it, which is done before any search or count.
#pragma once

#include <functional>
#include <optional>

#include "engine/normal/tabulator.hpp"

namespace pzl {

// The values of an unknown from index `first` up to, but not including, `end`.
struct ValueRange {
  SlotValue first = 0, end = 0;
};

// The longest ranges of values that break a rule on this one unknown, ascending. It takes time in
// the size of the rule, whatever that of the domain. Nothing if the rule does more with the unknown
// than compare it with constants, or if trying every value is as quick.
std::optional<std::vector<ValueRange>> broken_ranges(const Model& model, const Constraint& rule,
                                                     SlotId unknown, Assignment& scratch);

// Calls `keep` once for each slot that has rules of its own, with the live values that obey them.
// Returns the other constraints, by index.
std::vector<std::uint32_t> apply_one_slot_rules(
    const Problem& problem, Tabulator& terms,
    const std::function<void(SlotId, const std::vector<SlotValue>&)>& keep);

}  // namespace pzl
