// A drawing laid out once, as strokes on a grid of characters. Writing it only fills them in.
#pragma once

#include <array>
#include <span>

#include "show/draw/draw.hpp"
#include "show/draw/panels.hpp"

namespace pzl {

enum class Glyph : std::uint8_t { None, Level, Upright, Rising, Falling };

struct Stroke {
  enum class Kind : std::uint8_t {
    Label,    // Of `spot`. `other` is the spot to its left, behind a wall drawn with `glyph`.
    Fill,     // More of the inside of `spot`.
    Wall,     // `glyph`, unless `spot` and `other` are in one group.
    Link,     // `glyph`, if they are covered by one copy.
    Corner,   // Where walls meet. `other` is its index in Sheet::corners.
    Dot,      // No cell.
    Divider,  // Between the layers of a picture.
    Caption,  // `other` is its index in Sheet::captions.
  };

  std::uint32_t row = 0, column = 0, width = 1;
  Kind kind = Kind::Label;
  Glyph glyph = Glyph::None;
  std::uint32_t spot = kNoSpot, other = kNoSpot;
};

// What one spot shows.
struct Content {
  static constexpr std::uint32_t kNoColour = UINT32_MAX;

  std::string text;
  std::uint32_t width = 0;
  std::uint32_t group = 0;  // Outlines go round groups.
  std::uint32_t colour = kNoColour;
  Stress stress = Stress::None;

  bool is_framed() const { return stress != Stress::None; }
};

// What a terminal is sent for black text on a `colour`.
std::string tint_code(std::uint32_t colour);

struct Sheet {
  // A picture is labels alone, as in a puzzle file. The others have outlines.
  enum class Form { Picture, Squares, Hexagons, Triangles, Balls };

  Form form = Form::Picture;
  bool padded = true;  // Labels have a column on each side, for the brackets that mark them.
  std::vector<Stroke> strokes;  // In reading order.
  // The spots round each corner, clockwise from the upper left: four squares or six triangles.
  std::vector<std::array<std::uint32_t, 6>> corners;
  std::vector<std::string> captions;

  // `contents` is indexed by spot.
  void write(std::span<const Content> contents, TextStyle style, std::string& out) const;
};

// Panels whose labels are at most `label_width` wide.
struct PanelRun {
  std::vector<Panel> panels;
  std::uint32_t label_width = 1;
};

// Side by side, going on below when a line is full.
Sheet outlined_sheet(Sheet::Form form, const std::vector<PanelRun>& runs);

// `cells` are in reading order, and spot i is cell i.
Sheet picture_sheet(const std::vector<Point>& cells, Look look, int axes, std::uint32_t label_width,
                    bool padded);

}  // namespace pzl
