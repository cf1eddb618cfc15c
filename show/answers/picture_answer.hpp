// An answer typed as a picture of the board, by the rules of the language's pictures.
#pragma once

#include <string_view>

#include "show/answers/answer_draft.hpp"

namespace pzl {

// Its marks are values or pieces. A puzzle that has both may have two pictures, with a blank line
// between them. `source` is where the text lies. Throws Fault and Refusal.
void read_picture_answer(std::string_view text, Span source, AnswerDraft& draft);

}  // namespace pzl
