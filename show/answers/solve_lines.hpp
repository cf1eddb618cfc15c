// The lines that `solve` and `hint` print round a drawing. They are no part of an answer.
#pragma once

#include <optional>
#include <string_view>

#include "show/answers/answer_draft.hpp"

namespace pzl {

// The number after `word` at the start of a line: "Solution 3", "option 12: a b".
std::optional<Integer> number_after(std::string_view word, std::string_view line);

// "Solution 3", or "With n = 6:" from --for.
bool is_heading_line(std::string_view line);
// "208,008 solutions", "at least 1 solution up to rotation", "shard 1/2: 5 solutions in this part".
bool is_count_line(std::string_view line);
// "best: 55", "best so far: 57".
bool is_best_line(std::string_view line);

// How many of these lines of the text, from the first, are one of `hint`'s sentences with its list.
std::size_t hint_lines(std::string_view text, std::span<const Span> lines);

// Whether it begins with the label of one of the model's `show` lines.
bool has_show_label(const Model& model, std::string_view line);
// Whether a `show` with no label could have printed it. A row of a picture may look the same.
bool looks_like_a_value(const AnswerWords& words, std::string_view line);

// With --givens, `solve` writes a solution on one line, in fields between tabs. This takes off the
// last ones, if they are the best value and the `show` lines.
std::string_view without_shown_fields(const Model& model, const AnswerWords& words,
                                      std::string_view line);

}  // namespace pzl
