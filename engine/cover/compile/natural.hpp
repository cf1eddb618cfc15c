// The rules that are exact cover by nature: they drop atoms or become items, and add no option.
#pragma once

#include "engine/cover/compile/draft.hpp"

namespace pzl {

// Makes items of a `distinct`, a count, a clause or an Agree. Returns false if it is none of those.
bool add_natural_items(Draft& draft, const Constraint& constraint);
void add_tile_items(Draft& draft);

}  // namespace pzl
