// Users' text, made safe for HTML and SVG.
#pragma once

#include <string>
#include <string_view>

#include "engine/model/model.hpp"

namespace pzl {

// Printable, and fit for an element's text or a quoted attribute.
std::string markup_text(std::string_view text);

// The puzzle's title, or else the name of its file. Raw.
std::string page_title(const Model& model);

}  // namespace pzl
