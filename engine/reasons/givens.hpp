// Givens are rules of the model, and each is also one forced choice.
#pragma once

#include <optional>
#include <vector>

#include "engine/model/part.hpp"

namespace pzl {

// What a given fixes. Nothing for any other rule, and for a given that has no alternative.
std::optional<Choice> given_choice(const Model& model, const Rule& rule);

std::vector<RuleId> rules_of_kind(const Model& model, Rule::Kind kind);

// The slots that the givens fix, and kOpen for the others. Of two givens on a cell, the first wins.
Assignment given_position(const Model& model);

}  // namespace pzl
