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
    std::uint32_t region = 0;  // With no pieces, thick lines go round regions.
    bool given = false;
  };

  // A side of tile `a`, with `b` or nothing beyond it. For balls, a rod from `a` to `b`.
  struct Seam {
    Vec from, to;
    std::uint32_t a = kNoSpot, b = kNoSpot;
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

  explicit Scene(const Model& model);

  Vec size;
  bool balls = false;
  bool shaded = false;  // The board holds 0 and 1, and the cells with 1 are filled.
  std::vector<Tile> tiles;
  std::vector<Seam> seams;
  std::vector<Caption> captions;
  std::vector<Vec> dots;  // Where only other layers have a cell.
  std::vector<PieceLabel> pieces;
  std::string flavours;  // The legend of the signs.

  // Both are empty if the board is flat, or too scattered to see. The blocks lie round the origin.
  std::vector<std::vector<Face>> solids;
  std::vector<Block> blocks;
};

// These two fill in parts of a scene whose tiles and seams are laid.
void add_blocks(Scene& scene, const Model& model, Look look);
void add_givens_and_regions(Scene& scene, const Model& model);

}  // namespace pzl
