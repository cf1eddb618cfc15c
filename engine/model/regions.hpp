// The regions of a solution.
#pragma once

#include <vector>

#include "engine/model/model.hpp"

namespace pzl {

// Each ascends, and they are ordered by first cell. A slot that is kOpen joins nothing. Empty if
// the model has no regions.
std::vector<std::vector<CellId>> regions_in(const Model& model, const Assignment& assignment);

}  // namespace pzl
