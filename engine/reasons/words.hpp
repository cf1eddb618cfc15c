// Small pieces of English that every explanation needs. The text is raw, as in model/names.hpp.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/wording.hpp"
#include "engine/normal/problem.hpp"

namespace pzl {

// "once", "twice", "3 times".
std::string how_often(std::uint64_t count);

// The text on one line, cut off with "..." after about `most` bytes.
std::string one_line(std::string_view text, std::size_t most);

// "A, B and cell(2, 0)".
std::string cells_in_prose(const Model& model, std::span<const CellId> cells);
// "1..4, 7" or "red, green". The values ascend.
std::string values_text(const Model& model, Sort sort, std::span<const Integer> values,
                        std::size_t most = 12);
// How often a piece is used: "once", "0 to 2 times", "any number of times".
std::string uses_text(const Piece& piece);

// Expressions of the graph written back in the language, with the user's names.

// Null if the node is written as the graph has it.
const Spelling* spelling_of(const Model& model, NodeId node);

// A line or two at most: "..." stands for the rest of a long expression.
std::string expression_text(const Model& model, NodeId node);

// "[A, B, C]".
std::string list_text(const Model& model, std::span<const NodeId> nodes);

// A rule as the engines get it: "(2 * A + 3 * B + C) % 7 == 0".
std::string constraint_text(const Model& model, const Constraint& constraint);

}  // namespace pzl
