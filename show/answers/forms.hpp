// The forms that an answer may take: `name = value` lines, placements, pictures and JSON.
#pragma once

#include <string_view>

#include "show/answers/answer_draft.hpp"
#include "show/explain/slot_names.hpp"

namespace pzl {

// Whether the line starts with a name and `=`, rather than being a row of a picture.
bool is_assignment(std::string_view line, const SlotNames& names, const AnswerWords& words);

// "a = 3", "S=9 E=5", "q = [1, 3, ?]", "q[2] = 0, cell(1, 0) = red", "link(A, B) = 2",
// "regions = [[0, 1], [2]]". Throws Fault, at `where`.
void read_assignments(std::string_view line, Span where, const SlotNames& names,
                      AnswerDraft& draft);

// "F on (0, 0) (1, 0) (1, 1)". Throws Fault, at `where`.
void read_placement(std::string_view line, Span where, const SlotNames& names, AnswerDraft& draft);

// A picture of the board, by the rules of the language's pictures. Its marks are values, pieces or
// regions. A puzzle that has two of those may have two pictures, with a blank line between them.
// `source` is where the text lies. Throws Fault and Refusal.
void read_picture_answer(std::string_view text, Span source, AnswerDraft& draft);

// Reads one JSON object, and puts it into the draft if it is a solution. `null` is an
// open value. Returns whether it says that there is no solution. Throws Fault, at `where`.
bool read_json_answer(std::string_view json, Span where, const SlotNames& names,
                      AnswerDraft& draft);

// Takes exactly these options of a DLX file, which count from 1. Throws Fault, at `where`.
void take_options(const std::vector<Integer>& numbers, Span where, AnswerDraft& draft,
                  bool leaves_others_open = false);

}  // namespace pzl
