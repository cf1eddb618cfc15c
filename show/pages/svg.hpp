// The parts from which SVG pictures are laid out.
#pragma once

#include <string>
#include <string_view>

#include "engine/model/part.hpp"
#include "show/pages/painter.hpp"

namespace pzl {

inline constexpr double kSvgMargin = 0.6, kSvgLineHeight = 0.6;
inline constexpr std::string_view kSvgDashes = "3 3.5";

// From the units of a scene.
double svg_pixels(double units);
// The path data of an element that is no text.
std::string svg_path(const PageElement& element, Vec origin);

// Writes SVG in the units of a scene. It uses attributes and no style sheet, since slide programs
// often ignore those.
class SvgCanvas {
 public:
  // What follows is drawn relative to this point.
  void move_to(Vec origin) { origin_ = origin; }

  void draw(const PageElement& element);
  // In order. A run of like lines becomes one path.
  void draw(const PageElements& elements);
  // In bold, at the top left. Returns where the rest may begin.
  Vec draw_title(std::string_view title);

  std::string finish(Vec size, std::string_view title, std::string_view description) const;

 private:
  Vec origin_;
  std::string body_;
};

inline constexpr double kSvgTitleSize = 0.55;

// Fills lines with phrases, which are never broken.
class SvgParagraph {
 public:
  static constexpr double kFontSize = 0.38;

  explicit SvgParagraph(double width) : width_(width) {}

  void add(const std::string& phrase, std::string_view gap);
  // Begins a line, and breaks it where need be after a comma.
  void add_line(std::string_view text);
  // The `var`s that are no helpers.
  void add_variables(const Model& model, const Assignment& solution);

  Vec size() const;
  void draw(SvgCanvas& canvas, Vec at, double font_size, PageColour colour) const;

 private:
  double width_;
  std::vector<std::string> lines_;
};

// Seen from a corner and pulled apart, into groups if `glued` and else into cells. Fills a square
// of this side from the canvas's origin.
void draw_solid(SvgCanvas& canvas, const Scene& scene, const std::vector<CellPaint>& cells,
                bool glued, double side);

// A page with clues whose pieces come in any number, as shikaku's rectangles do, has no tray.
bool has_tray(const Model& model);
// Draws the unsolved puzzle from `at`, and returns the far corner.
Vec draw_unsolved(SvgCanvas& canvas, Vec at, const Model& model, const Part& givens);
// The same for one solution, with its legend.
Vec draw_solved(SvgCanvas& canvas, Vec at, const Model& model, const Assignment& solution);

}  // namespace pzl
