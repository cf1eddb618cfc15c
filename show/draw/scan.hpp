// Finds a filled-in sheet in text, and says what stands in it.
#pragma once

#include <functional>

#include "show/draw/sheet.hpp"

namespace pzl {

struct ScannedSheet {
  std::vector<std::string> labels;                            // Per spot.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> gaps;  // Spots with no wall between them.
};

// The text without the terminal's codes for colour.
std::string without_colour(std::string_view text);

// Labels are found by their order in a line and not by their column, so an edit may change their
// width. Colour codes, indentation, captions and blank lines do not matter. A picture has no
// outlines to be known by, so most of its labels must be `plausible`.
std::optional<ScannedSheet> scan_sheet(const Sheet& sheet, std::size_t spots, std::string_view text,
                                       const std::function<bool(const std::string&)>& plausible);

}  // namespace pzl
