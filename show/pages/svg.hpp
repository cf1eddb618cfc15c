// The parts from which svg.cpp lays out a picture.
#pragma once

#include <string>
#include <string_view>

#include "show/pages/scene.hpp"

namespace pzl {

// Writes SVG in the units of a scene. It uses attributes and no style sheet, since slide programs
// often ignore those.

inline constexpr std::string_view kInk = "#1c2230", kFaintInk = "#667085", kPaper = "#ffffff";

class SvgCanvas {
 public:
  struct Font {
    double size = 0.4;
    std::string_view colour = kInk;
    bool bold = false;
  };

  // About how wide raw text is.
  static double width_of(std::string_view text, double font_size);

  // What follows is drawn relative to this point.
  void move_to(Vec origin) { origin_ = origin; }

  // With a thin edge, if `edged`.
  void polygon(const Polygon& corners, std::string_view fill, bool edged);
  void circle(Vec centre, double radius, std::string_view fill, bool edged);
  // `ends` holds the two ends of each line in turn.
  void lines(const std::vector<Vec>& ends, double width, std::string_view colour,
             double opacity = 1);
  // Raw text, starting at a point of its baseline.
  void text(Vec at, std::string_view words, Font font);
  // Raw text, centred, and shrunk if need be to fit `room`.
  void label(Vec centre, std::string_view words, Font font, double room);

  std::string finish(Vec size, std::string_view title, std::string_view description) const;

 private:
  std::string place(Vec point) const;
  void put_text(Vec at, std::string_view words, Font font, std::string_view anchor);

  Vec origin_;
  std::string body_;
};

// The two views of one solution in an SVG picture.

// How one cell is painted.
struct CellPaint {
  std::string_view fill;
  std::string label, note;  // With both values and pieces, the note names the piece.
  std::uint32_t group = 0;  // Its placement or kBare; with no pieces, its region.
};

std::vector<CellPaint> paint_cells(const Model& model, const Scene& scene,
                                   const Assignment& solution);

// Fills `scene.size` from the canvas's origin.
void draw_flat(SvgCanvas& canvas, const Model& model, const Scene& scene,
               const std::vector<CellPaint>& cells);

// Seen from a corner and pulled apart. Fills a square of this side from the canvas's origin.
void draw_solid(SvgCanvas& canvas, const Model& model, const Scene& scene,
                const std::vector<CellPaint>& cells, double side);

}  // namespace pzl
