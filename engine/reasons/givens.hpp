// Givens are rules of the model. Each fixes a cell's value, or names the piece that covers it.
#pragma once

#include <optional>
#include <vector>

#include "engine/model/part.hpp"

namespace pzl {

// The value that a given fixes. Nothing for any other rule, and for a given with no alternative.
std::optional<Choice> given_choice(const Model& model, const Rule& rule);

struct GivenPiece {
  CellId cell;
  TextId name;
};
// Nothing unless the rule is a given that names a piece.
std::optional<GivenPiece> given_piece(const Model& model, const Rule& rule);

std::vector<RuleId> rules_of_kind(const Model& model, Rule::Kind kind);

// The slots that the givens fix, and kOpen for the others. Of two givens on a cell, the first wins.
Assignment given_position(const Model& model);

}  // namespace pzl
