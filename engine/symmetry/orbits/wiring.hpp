#pragma once

#include "engine/symmetry/orbits/literals.hpp"

namespace pzl::orbits {

// Gates for any constraints. Where an operation has a symmetry that its gate does not show, such as
// that of a network's edges, the only loss is a cut.
std::vector<Gate> wire(Literals& literals, std::span<const Constraint* const> rules);

}  // namespace pzl::orbits
