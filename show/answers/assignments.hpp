// Answers as `name = value` lines, and as placements.
#pragma once

#include <string_view>

#include "show/answers/answer_draft.hpp"
#include "show/explain/slot_names.hpp"

namespace pzl {

// Whether the line starts with a name and `=`, rather than being a row of a picture.
bool is_assignment(std::string_view line, const SlotNames& names, const AnswerWords& words);

// "a = 3", "S=9 E=5", "q = [1, 3, ?]", "q[2] = 0, cell(1, 0) = red". Throws Fault, at `where`.
void read_assignments(std::string_view line, Span where, const SlotNames& names,
                      AnswerDraft& draft);

// "F on (0, 0) (1, 0) (1, 1)". Throws Fault, at `where`.
void read_placement(std::string_view line, Span where, const SlotNames& names, AnswerDraft& draft);

}  // namespace pzl
