// A board as it is printed: with its `draw` lines, links and regions. It is laid out once, on the
// cells of a Sheet, for drawing and for reading back.
//
// Each link and border is told by characters that tell nothing else. Whatever those would get wrong
// is listed under the board, so no two solutions look alike unless a clue hides a value.
#pragma once

#include <functional>

#include "show/draw/diagram/canvas.hpp"
#include "show/draw/diagram/faces.hpp"
#include "show/draw/piece_labels.hpp"

namespace pzl::diagram {

// Where a face goes: in a cell, in the margin, on a side or in a corner.
struct Place {
  // What lies under its marks. A Step is the cell's number along a path of links.
  enum class Role : std::uint8_t { None, Value, Piece, Step };

  Point at;                         // Its middle, on the canvas.
  std::int64_t begin = 0, end = 0;  // The columns of its widest face.
  std::int64_t from = 0, to = 0;    // Those in which a user may type.
  Role role = Role::None;
  CellId cell;
  std::vector<Drawing::Mark> marks;
  std::uint32_t spot = kNoSpot;  // If it is the middle of one, or else `is_between`.
  bool is_between = false;

  bool has_conditions() const;
  // The marks that are there, laid over the ground.
  Face face(Face ground, const std::vector<bool>& is_there) const;
  // Enough choices of the marks that are there to give every face.
  void for_each_choice(const std::function<void(const std::vector<bool>&)>& visit) const;
};

// The characters that tell a link or a border.
struct Tells {
  static constexpr int kUnknown = -1, kInPart = -2;

  std::vector<std::pair<Point, Glyph>> points;  // Each with the slope of its line.
  int otherwise = 0;                            // If none of them can be seen.

  // The link's value or the border's strands, or one of the above.
  int read(const Canvas& canvas) const;
  Point middle() const { return points[points.size() / 2].first; }
};

// A side of a cell, or on a slanted one a character of it.
struct Wall {
  Point first;
  std::int64_t width = 1;
  Glyph slope = Glyph::Level;
  CellId cell, beyond;                      // Valid if a solution may put a border here.
  Pen pen = Pen::None, border = Pen::None;  // Without that border, and with it.
  bool is_seam = false;                     // What lies beyond is drawn elsewhere.
  bool is_between_neighbours = false;
  bool is_of_pieces = false;  // It is in the panel that tells the pieces.
  Tells tells;                // Unless they are a join's.

  // One character along it, rightwards or down.
  Point way() const {
    return {slope == Glyph::Upright ? 0 : 1, slope == Glyph::Level    ? 0
                                             : slope == Glyph::Rising ? -1
                                                                      : 1};
  }
  // The character before it, for -1, or after it, for 1.
  Point after(std::int64_t end) const {
    return end < 0 ? first - way() : first + Point{width - 1} + way();
  }
};

// Where walls may meet.
struct Corner {
  Point at;
  bool has_dot = false;          // If none does.
  std::uint32_t cell = kNoSpot;  // One of those round it, if they are all cells.
};

// A straight line between the middles of two cells, or a stub from each if it crosses a seam.
struct Route {
  std::array<std::uint32_t, 2> spots{};
  Point way;                // From the first to the second.
  std::vector<Point> path;  // Empty if there is no such line.
};

// What a reader may find at a character. Tell is a line, a blank, a digit or a `?`.
enum class Expect : std::uint8_t { Blank, LineOrBlank, Line, Tell, Place };

// Whether solutions are drawn as diagrams, and not as plain sheets.
bool is_drawn_as_diagram(const Model& model);
// Whether a diagram is read back, though solutions are not drawn so.
bool may_be_diagram(const Model& model);

struct Diagram {
  // The model must outlive it. Only an unsolved one takes `more` marks. Throws Refusal if it would
  // be too large.
  Diagram(const Model& drawn, bool is_unsolved, std::vector<Drawing::Mark> more = {});

  // As Drawer::draw, without the `var`s.
  std::string draw(const Assignment& assignment, const Overlay& overlay, TextStyle style) const;
  // What follows every drawing: the pieces' names, and whatever found no place.
  std::string legend(bool ascii) const;

  bool is_slanted() const { return form != Sheet::Form::Squares; }
  // Hexagons that links run through have no walls, so their middles are shown.
  bool has_dots() const {
    return drawing.grid == Drawing::Grid::Dots || drawing.grid == Drawing::Grid::Points ||
           (is_slanted() && has_links && !has_steps && !unsolved);
  }
  std::size_t spot_of_piece(CellId cell) const {
    return cell + (has_two_panels ? points.size() : 0);
  }

  const Model& model;
  const Drawing& drawing;
  const bool unsolved;
  const Assignment givens;

  // What is shown, and how.
  bool has_links = false, has_borders = false, has_outlines = false;
  bool has_steps = false;        // The links are told by numbers in the cells.
  bool has_two_panels = false;   // The pieces have their own.
  bool has_bare_pieces = false;  // They have no labels, as their outlines tell them apart.
  Sheet::Form form = Sheet::Form::Squares;
  Look look;
  ValueFaces values;
  FlavourSigns flavours;
  std::vector<PieceLabel> pieces;
  std::vector<NodeId> conditions;  // All that decides whether marks are there, ascending.
  std::string notes;

  // Spot i is point i: the cells, then the margin. A second panel's spots follow.
  std::vector<Point> points;
  std::size_t cell_count = 0;
  std::vector<Point> middles;  // Per spot, on the canvas.
  Point size;
  std::vector<Place> places;  // In reading order.
  std::vector<Wall> walls;
  std::vector<Corner> corners;
  std::vector<Point> shadows;   // Where only other layers have a cell.
  std::vector<Stroke> insides;  // Of the pieces' cells, to tint.
  std::vector<Route> grid_lines, lines, links;
  std::vector<Tells> link_tells, join_tells;

  Raster<Expect> expected;
  std::vector<std::int64_t> rows;  // Those that are written.
  std::vector<bool> is_inked;      // Per row: it has dots or walls that are always there.
  std::int64_t first_column = 0;
};

}  // namespace pzl::diagram
