// The parts of a model that a solution is made of: all but the helpers.
#pragma once

#include <vector>

#include "engine/model/model.hpp"

namespace pzl {

inline bool has_visible_values(const Model& model) {
  return model.has_values() && !model.is_helper(SlotId(0));
}
inline bool has_visible_pieces(const Model& model) {
  return model.has_pieces() && !model.helper_pieces;
}
inline bool has_visible_board(const Model& model) {
  return has_visible_values(model) || has_visible_pieces(model);
}
inline bool is_visible(const Model& model, const Variable& variable) {
  return variable.size == 0 || !model.is_helper(variable.first);
}
inline std::vector<PlacementId> visible_placements(const Model& model, const Assignment& solution) {
  return model.helper_pieces ? std::vector<PlacementId>() : placements_in(model, solution);
}

}  // namespace pzl
