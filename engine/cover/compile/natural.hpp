// The rules that are exact cover by nature: they drop atoms or become items, and add no option.
#pragma once

#include "engine/cover/compile/terms.hpp"

namespace pzl {

// Whether a constraint reads at most one slot. `sole` is from `sole_slots`.
bool is_filter(const Constraint& constraint, const std::vector<SlotId>& sole);
// Whether each of the terms reads exactly one slot.
bool each_reads_one_slot(std::span<const NodeId> terms, const std::vector<SlotId>& sole);

// Drops the values that break a filter.
void apply_filter(Draft& draft, Terms& terms, const Constraint& constraint);
// Makes items of a `distinct`, a count, a clause or an Agree. Returns false if it is none of those.
bool add_natural_items(Draft& draft, Terms& terms, const Constraint& constraint);
void add_tile_items(Draft& draft);

}  // namespace pzl
