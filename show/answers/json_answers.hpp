// Answers in the JSON that `solve --json` prints.
#pragma once

#include <string_view>

#include "show/answers/answer_draft.hpp"
#include "show/explain/slot_names.hpp"

namespace pzl {

// Reads one JSON object, and puts it into the draft if it is a solution. `null` is an
// open value. Returns whether it says that there is no solution. Throws Fault, at `where`.
bool read_json_answer(std::string_view json, Span where, const SlotNames& names,
                      AnswerDraft& draft);

// Takes exactly these options of a DLX file, which count from 1. Throws Fault, at `where`.
void take_options(const std::vector<Integer>& numbers, Span where, AnswerDraft& draft);

}  // namespace pzl
