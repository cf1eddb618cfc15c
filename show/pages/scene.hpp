// A board laid out for pictures. The SVG writer and the pages' scripts both paint from this.
#pragma once

#include <string_view>

#include "show/draw/panels.hpp"
#include "show/draw/piece_labels.hpp"
#include "show/pages/cell_shapes.hpp"

namespace pzl {

// Light enough for dark letters, and spread in lightness as well as hue for colour-blind readers.
inline constexpr std::array<std::string_view, 12> kPalette{
    "#77aadd", "#ee8866", "#eedd88", "#44bb99", "#ffaabb", "#99ddff",
    "#bbcc33", "#cc79a7", "#e69f00", "#dddddd", "#aa99ee", "#c8f0d0"};

struct Scene {
  // A cell in the flat picture, which has the layers side by side.
  struct Tile {
    Vec centre;
    Polygon outline;
    std::string sign;          // Of its flavour.
    std::uint32_t region = 0;  // With no pieces, thick lines go round boxes such as a sudoku's.
    bool given = false;
    std::uint32_t panel = 0;
  };

  // A side of tile `a`, with `b` or nothing beyond it. For balls, a rod from `a` to `b`.
  struct Seam {
    Vec from, to;
    std::uint32_t a = kNoSpot, b = kNoSpot;
    std::uint32_t beyond = kNoSpot;  // With no `b`, the tile that the board wraps round to.
  };

  struct Caption {
    Vec at;
    std::string text;
  };

  struct Face {
    Polygon corners;  // Round the block's centre.
    Vec normal;       // Outwards, of length 1.
  };

  // A cell in the solid view. Painting blocks by the depth of their anchors hides what is behind.
  struct Block {
    Vec centre, anchor;
    std::uint32_t solid = 0;
    std::vector<std::uint32_t> beyond;  // Per face, the cell on its other side.
  };

  explicit Scene(const Model& model, bool unsolved = false);

  // Of a cell of the grid, or one that the model's drawing names.
  std::uint32_t tile_at(Point cell) const { return tile_numbers.at(cell); }
  // The way on the page from one position to another, were they in one panel.
  Vec step(Point from, Point to) const;
  // On a board that wraps round, a position close to `from` that is one with `to`. Or else `to`.
  Point nearest_image(Point from, Point to) const;
  bool has_corners() const {
    return look.shape == Look::Shape::Squares || look.shape == Look::Shape::Pyramids;
  }

  Look look;
  Vec size;
  bool is_unsolved = false;
  // As in a puzzle book. Answers to a file that has no `draw` line, links, regions, clues or wraps
  // are drawn more plainly, and the pages paint those themselves.
  bool is_printed = false;
  bool balls = false;
  bool shaded = false;        // The board holds 0 and 1, and the cells with 1 are filled.
  std::vector<Tile> tiles;    // The board's cells, or those of the paper; then the margins.
  std::size_t grid_size = 0;  // Without the margins.
  std::unordered_map<Point, std::uint32_t, PointHash> tile_numbers;
  std::vector<Seam> seams;
  std::vector<std::uint32_t> wrap_seams;  // Those with a tile beyond.
  std::optional<Region> wrapped;          // The board, if it wraps round.
  std::vector<Caption> captions;
  std::vector<PageBox> layers;  // Their frames, with the captions. Empty unless there are several.
  std::vector<Vec> dots;        // Where only other layers have a cell.
  std::vector<PieceLabel> pieces;  // Empty if cells have other things to say than their names.
  std::string flavours;            // The legend of the signs.

  // Both are empty if the board is flat, or too scattered to see. The blocks lie round the origin.
  std::vector<std::vector<Face>> solids;
  std::vector<Block> blocks;
};

// These two fill in parts of a scene whose tiles and seams are laid.
void add_blocks(Scene& scene, const Model& model);
void add_givens_and_boxes(Scene& scene, const Model& model);

}  // namespace pzl
