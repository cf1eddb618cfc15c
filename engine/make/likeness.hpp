// Compares two models of one file, which was loaded with different givens.
#pragma once

#include <optional>

#include "engine/model/model.hpp"

namespace pzl {

// It is equal for models that differ only in their givens and clues.
std::uint64_t hash_without_givens(const Model& model);

// The same values and placements, as the other model numbers them. Nothing if it lacks one.
std::optional<Assignment> carried_over(const Model& from, const Assignment& solution,
                                       const Model& to);

}  // namespace pzl
