// What a solution has somewhere, as a mark in a picture. It is empty if no mark can say that.
#pragma once

#include <string>

#include "dsl/survey.hpp"

namespace pzl::making {

std::string value_mark(const Model& model, const Assignment& solution, CellId cell);
std::string piece_mark(const Model& model, const Assignment& solution, CellId cell);

// `values` are those of the graph's nodes. Null if the function is undefined.
const MarkSurvey::Reading* reading_in(const MarkSurvey::Use& clue,
                                      const std::vector<Integer>& values);
std::string clue_mark(const Model& model, const MarkSurvey::Use& clue,
                      const std::vector<Integer>& values);

bool is_value_mark(const Model& model, std::string_view mark);
// A value wins over a piece of the same name.
bool is_piece_mark(const Model& model, std::string_view mark);

}  // namespace pzl::making
