// Finds a filled-in sheet in text, and says what stands in it.
#pragma once

#include <functional>

#include "show/draw/labels.hpp"
#include "show/draw/piece_labels.hpp"
#include "show/draw/sheet.hpp"

namespace pzl {

// Spots with no wall between them.
using Gaps = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

struct ScannedSheet {
  std::vector<std::string> labels;  // Per spot.
  Gaps gaps;
};

// The text without the terminal's codes for colour.
std::string without_colour(std::string_view text);

// Labels are found by their order in a line and not by their column, so an edit may change their
// width. Colour codes, indentation, captions and blank lines do not matter. A picture has no
// outlines to be known by, so most of its labels must be `plausible`.
std::optional<ScannedSheet> scan_sheet(const Sheet& sheet, std::size_t spots, std::string_view text,
                                       const std::function<bool(const std::string&)>& plausible);

// Takes the sign of the cell's flavour off its label.
void drop_sign(std::string& label, const FlavourSigns& flavours, Point cell);
// Fills in the reading's pieces and copies, from a label for each cell.
void read_copies(const Model& model, const std::vector<PieceLabel>& pieces,
                 std::span<const std::string> labels, const Gaps& gaps, Drawer::Reading& reading);

}  // namespace pzl
