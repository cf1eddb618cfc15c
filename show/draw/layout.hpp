// All that drawing a model and reading the drawing back have in common.
#pragma once

#include "engine/model/visible.hpp"
#include "show/draw/labels.hpp"
#include "show/draw/piece_labels.hpp"
#include "show/draw/sheet.hpp"

namespace pzl {

// A board with both values and pieces is drawn twice, in the same outlines. The spots of the values
// come first, then those of the pieces, each in board order.
struct Drawer::Layout {
  Layout(const Model& drawn, TextStyle text_style);

  std::uint32_t piece_spot(std::size_t cell) const {
    return static_cast<std::uint32_t>((has_visible_values(model) ? cells.size() : 0) + cell);
  }
  std::size_t spot_count() const {
    return piece_spot(has_visible_pieces(model) ? cells.size() : 0);
  }

  const Model& model;
  TextStyle style;
  std::vector<Point> cells;
  Look look;
  Sheet::Form outline_form;  // How outlines are drawn, where there are any.
  bool outlined;             // Whether solutions have them.
  ValueLabels values;
  FlavourSigns flavours;
  std::vector<std::string> signs;  // Per cell; empty if labels carry none.
  std::vector<PieceLabel> pieces;
  std::string legend;
  Sheet sheet;

 private:
  void label_pieces(const std::vector<Panel>& panels);
  std::vector<PanelRun> panel_runs(const std::vector<Panel>& panels) const;
};

// Follows the one run with another of the same panels, whose spots come after its `spots`.
void add_run_of_pieces(std::vector<PanelRun>& runs, std::size_t spots, std::uint32_t label_width,
                       const std::string& first_caption);

// The form whose cells can hold labels this wide.
Sheet::Form outline_form_for(Look look, std::uint32_t label_width);

}  // namespace pzl
