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
inline bool is_visible(const Model& model, const PairSlots& pairs) {
  return pairs.first.valid() && (pairs.ends.empty() || !model.is_helper(pairs.first));
}
inline bool has_visible_links(const Model& model) { return is_visible(model, model.links); }
inline bool has_visible_regions(const Model& model) {
  return model.regions == Regions::ByValue   ? has_visible_values(model)
         : model.regions == Regions::ByLinks ? has_visible_links(model)
                                             : is_visible(model, model.joins);
}
inline bool has_visible_board(const Model& model) {
  return has_visible_values(model) || has_visible_pieces(model) || has_visible_links(model) ||
         has_visible_regions(model);
}
inline bool is_visible(const Model& model, const Variable& variable) {
  return variable.size == 0 || !model.is_helper(variable.first);
}
inline std::vector<PlacementId> visible_placements(const Model& model, const Assignment& solution) {
  return model.helper_pieces ? std::vector<PlacementId>() : placements_in(model, solution);
}

}  // namespace pzl
