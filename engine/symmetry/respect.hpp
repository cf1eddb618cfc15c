// Proves that a motion carries the rules onto themselves. It may miss a symmetry that only shows in
// what the rules mean; then counting is slower, and still right. `rules` are in normal form, and
// not gathered.
#pragma once

#include "engine/normal/problem.hpp"
#include "engine/symmetry/symmetries.hpp"

namespace pzl {

void mark_respected(const Model& model, std::span<const Constraint> rules,
                    std::vector<Symmetry>& symmetries, const Stop& stop);

}  // namespace pzl
