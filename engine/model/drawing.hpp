// What a file's `draw` lines and givens put on the page. Only `show` reads it.
#pragma once

#include <string>
#include <vector>

#include "engine/model/model.hpp"

namespace pzl {

struct Drawing {
  enum class Grid : std::uint8_t { Squares, Dots, Points, Blank };

  enum class Style : std::uint8_t {
    Plain,
    Corner,
    Block,
    Circle,
    Disc,
    Sign,  // A string.
    Outline,
    Cage,
    Line,
    Shaded,
    Blank,
  };
  struct Look {
    Style style = Style::Plain;
    std::string sign;
    bool has_head = false;  // A Line that is drawn `as arrow`.
  };

  // From `draw CELLS` or a given. It may lie off the board. From Plain to Sign, or Shaded.
  struct Mark {
    Point at;
    std::string text;  // May be empty.
    bool is_integer = false;
    Look look;
    bool between = false;  // Half a cell right and down.
    NodeId is_there;       // Valid if a filter reads unknowns: then only answers have the mark.
  };

  // One list from `draw LISTS`, in its own order and not empty. From Circle to Line.
  struct Group {
    std::vector<Point> cells;
    Look look;
  };

  // From `draw value`. Circle, Disc, Sign, Shaded or Blank.
  struct Value {
    SlotValue value = 0;
    Look look;
  };

  bool has_draw_lines = false;
  Grid grid = Grid::Squares;
  std::vector<Point> paper;  // With no board, the cells of the grid to draw, in reading order.
  std::vector<Mark> marks;   // In the file's order, then the givens that no `draw` line names.
  std::vector<Group> groups;
  std::vector<Value> values;  // Each value at most once.
};

// An empty one if the model has none.
inline const Drawing& drawing_of(const Model& model) {
  static const Drawing none;
  return model.drawing ? *model.drawing : none;
}

}  // namespace pzl
