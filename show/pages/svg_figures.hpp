// The two views of one solution in an SVG picture.
#pragma once

#include "show/pages/scene.hpp"
#include "show/pages/svg_canvas.hpp"

namespace pzl {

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
