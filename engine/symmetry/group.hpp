// Uses the products of motions to spare work on each one. A torus has thousands.
#pragma once

#include <functional>

#include "engine/symmetry/symmetries.hpp"

namespace pzl {

// The same for two symmetries of one board just if they act alike.
std::vector<std::uint32_t> action_of(const Symmetry& symmetry);

// Per symmetry, whether it passes a test that any product of passing ones must pass too. Such
// products are not tested.
std::vector<bool> subgroup_passing(const std::vector<Symmetry>& symmetries,
                                   const std::function<bool(const Symmetry&)>& test,
                                   const Stop& stop);

// Symmetries that keep equally many solutions: they are conjugate, or have the same powers.
struct Kindred {
  const Symmetry* first;
  std::size_t count;
};
// With the identity, the symmetries must be a group that is respected.
std::vector<Kindred> kindreds_of(const std::vector<Symmetry>& symmetries, const Stop& stop);

}  // namespace pzl
