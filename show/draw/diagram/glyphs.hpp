// The characters of a diagram's lines: which to write, and what one that is read means.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "show/draw/labels.hpp"
#include "show/draw/sheet.hpp"

namespace pzl::diagram {

// Faint and Light differ only in ink. Dotted and Broken are never read as a link or a border.
enum class Pen : std::uint8_t { None, Faint, Dotted, Light, Broken, Heavy, Double };

// The lines that leave a point.
struct Arms {
  std::array<Pen, 4> straight{};  // Up, right, down and left.
  std::uint8_t rising = 0, falling = 0;

  void add(Point way, Pen pen);
  bool is_straight() const { return straight != std::array<Pen, 4>{}; }
  bool empty() const { return !is_straight() && rising + falling == 0; }
};

// Of a step that is level, upright or diagonal.
Glyph slope_of(Point step);

std::string_view line_glyph(Pen pen, Glyph slope, bool ascii);
// A dot if there are no arms.
std::string_view joint_glyph(const Arms& arms, bool ascii);

// How many solid lines of that slope the glyph shows: 0, 1 or 2.
int strands_in(std::string_view glyph, Glyph slope);
// Any line, joint or dot.
bool is_line_glyph(std::string_view glyph);

// Without the blanks of any kind at its ends. It stays a part of the text.
std::string_view without_blanks(std::string_view text);
// One entry per column: the second column of a wide character is empty.
std::vector<std::string_view> columns_of(std::string_view text);
// With a stand-in of the same width for each of the signs that puzzles commonly use.
std::string ascii_spelling(std::string_view text);

}  // namespace pzl::diagram
