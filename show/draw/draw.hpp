// Solutions and positions as text for a terminal.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/model/part.hpp"
#include "show/draw/overlay.hpp"

namespace pzl {

namespace diagram {
struct Diagram;
}

struct TextStyle {
  bool colour = false;
  bool ascii = false;
};

// Lays the board out once, then draws many assignments. The model must outlive it. Every line of a
// drawing ends in "\n".
class Drawer {
 public:
  Drawer(const Model& model, TextStyle style);

  // The board, then the `var`s as `name = value` lines. Slots may be kOpen, and show as "?".
  // Slots that are true in `marked` stand out, also without colour. Helpers are left out.
  std::string draw(const Assignment& assignment, const std::vector<bool>& marked = {}) const;
  // The same with more. A position is a diagram if that alone shows its clues.
  std::string draw_with(const Assignment& assignment, const Overlay& overlay) const;

  // The unsolved puzzle, with `givens` beside its own, and the pieces that it comes with.
  std::string draw_puzzle(const Part& givens = {}) const;

  // The position that the givens make: the unsolved page if solutions are diagrams.
  std::string draw_givens() const;

  // The bare board, with its cells' names or marks.
  std::string draw_board() const;

  // A piece's orientations, side by side.
  std::string draw_orientations(PieceId piece) const;

  // What a drawing says of the board, cell by cell. It may be wrong in any way.
  struct Reading {
    std::vector<std::string> values;  // As shown, "?" if open. Empty if the board holds no values.
    std::vector<std::string> pieces;  // The name, "" if bare, "?" if open. Empty if no pieces.
    // Equal for the cells inside one outline; kAnyCopy where a name stands among open cells.
    std::vector<std::uint32_t> copies;
    static constexpr std::uint32_t kAnyCopy = UINT32_MAX;
  };
  // Reads the first board in `text` that is laid out as a plain sheet, in any style.
  std::optional<Reading> read(std::string_view text) const;

  // What `draw` fills in; null if that is a plain sheet.
  const std::shared_ptr<const diagram::Diagram>& diagram() const { return diagram_; }

 private:
  struct Layout;
  struct ShapeOfPiece {
    PieceId piece;
    const Shape* shape;
    std::string caption;
  };

  std::string draw_sheet(const Assignment& assignment, const Overlay& overlay) const;
  std::string draw_shapes(const std::vector<ShapeOfPiece>& shapes) const;

  std::shared_ptr<const Layout> layout_;
  std::shared_ptr<const diagram::Diagram> diagram_;
};

// Whether the unsolved puzzle has a picture: a board, or something from a `draw` line.
bool has_picture(const Model& model);

}  // namespace pzl
