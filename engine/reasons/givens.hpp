// Givens are rules of the model. Each fixes a cell's value, or names the piece that covers it, or
// is a clue from `givens ... by`.
#pragma once

#include <optional>
#include <vector>

#include "engine/model/part.hpp"

namespace pzl {

// Nothing unless the node says that an unknown equals a constant.
std::optional<Choice> stated_choice(const Model& model, NodeId truth);
// The value that a given fixes. Nothing for any other rule, and for a given with no alternative.
std::optional<Choice> given_choice(const Model& model, const Rule& rule);

struct GivenPiece {
  CellId cell;
  TextId name;
};
// Nothing unless the rule is a given that names a piece.
std::optional<GivenPiece> given_piece(const Model& model, const Rule& rule);
// Per cell, the piece that a given names.
std::vector<PieceId> given_owners(const Model& model);
// For each piece with one copy that has any, the placements whose every cell is given to it.
std::vector<std::vector<PlacementId>> given_placements(const Model& model);

// Null unless the rule is a clue.
const Clue* clue_of(const Model& model, RuleId rule);

inline bool is_given(const Rule& rule) {
  return rule.kind == Rule::Kind::Given || rule.kind == Rule::Kind::Clue;
}
// Clues too.
std::vector<RuleId> all_givens(const Model& model);
std::vector<RuleId> rules_of_kind(const Model& model, Rule::Kind kind);

// The slots that the givens fix, and kOpen for the others. Of two givens on a cell, the first wins.
Assignment given_position(const Model& model);

}  // namespace pzl
