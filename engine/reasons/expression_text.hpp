// Expressions of the graph written back in the language, with the user's names.
#pragma once

#include <string>

#include "engine/normal/problem.hpp"

namespace pzl {

// A line or two at most: "..." stands for the rest of a long expression.
std::string expression_text(const Model& model, NodeId node);

// "[A, B, C]".
std::string list_text(const Model& model, std::span<const NodeId> nodes);

// A rule as the engines get it: "(2 * A + 3 * B + C) % 7 == 0".
std::string constraint_text(const Model& model, const Constraint& constraint);

}  // namespace pzl
