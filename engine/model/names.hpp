// The parts of a model in the user's words. The text is raw: escape it for where it is going.
#pragma once

#include <string>

#include "engine/model/model.hpp"

namespace pzl {

// "(2, 3)", with as many coordinates as the lattice has axes.
std::string point_name(const Model& model, Point point);
// "A" if the cell has a name, or else "cell(2, 3)".
std::string cell_name(const Model& model, CellId cell);
// "A", "cell(2, 3)", "q[3]", "link(A, B)", "together(A, B)". A cover slot has its cell's name.
std::string slot_name(const Model& model, SlotId slot);
// "7", "red", "true".
std::string value_name(const Model& model, Sort sort, const Integer& value);
const std::string& piece_name(const Model& model, PieceId piece);
// "F on (0, 0) (1, 0) (1, 1)".
std::string placement_name(const Model& model, PlacementId placement);
// An unknown's value, a placement, or "bare".
std::string slot_value_name(const Model& model, SlotId slot, SlotValue value);
// The loop bindings that led to a rule, outermost first: "k = 3, line = [B, C, D]".
std::string bindings_text(const Model& model, ContextId innermost);
// "none", "rotation" or "symmetry".
std::string_view up_to_name(UpTo up_to);

// Its label, or else its line, with its loop bindings: "cage total (k = 3)", "line 12".
std::string rule_name(const Model& model, const SourceMap& sources, RuleId id);

}  // namespace pzl
