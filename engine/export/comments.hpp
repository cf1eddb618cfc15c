// The words that every export shares.
#pragma once

#include <string>
#include <string_view>

#include "engine/model/model.hpp"
#include "engine/reasons/refuse_rule.hpp"

namespace pzl {

// One line that starts with `mark`. Whatever the text holds, it cannot end the comment early.
std::string comment_line(char mark, std::string_view text);
// The title, where the file came from, and what its count means.
std::string export_heading(char mark, const Model& model);

// Tells it from any other placement: "A on (0, 0) (1, 0), putting 3 ."
std::string placement_text(const Model& model, PlacementId id);

}  // namespace pzl
