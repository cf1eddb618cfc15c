#include "show/draw/layout.hpp"

#include <algorithm>

#include "base/mapped.hpp"
#include "engine/model/names.hpp"
#include "engine/model/visible.hpp"

namespace pzl {
namespace {

Joinable joinable_cells(const Sheet& sheet, std::size_t cells) {
  Joinable joinable(cells);
  for (const Stroke& stroke : sheet.strokes) {
    if (stroke.kind == Stroke::Kind::Wall && stroke.other != kNoSpot) {
      joinable[stroke.spot].push_back(stroke.other);
    }
  }
  return joinable;
}

void add_caption(std::vector<Panel>& panels, const std::string& words) {
  for (Panel& panel : panels) {
    panel.caption = panel.caption.empty() ? words : words + ", " + panel.caption;
  }
}

}  // namespace

Sheet::Form outline_form_for(Look look, std::uint32_t label_width) {
  constexpr std::uint32_t kWidestSlanted = 11;  // These cells grow as tall as they are wide.
  if (look.shape == Look::Shape::Balls) return Sheet::Form::Balls;
  if (label_width > kWidestSlanted) return Sheet::Form::Squares;
  if (look.shape == Look::Shape::Hexagons) return Sheet::Form::Hexagons;
  return look.shape == Look::Shape::Triangles ? Sheet::Form::Triangles : Sheet::Form::Squares;
}

Drawer::Layout::Layout(const Model& drawn, TextStyle text_style)
    : model(drawn),
      style(text_style),
      cells(mapped(drawn.cells, &Cell::at)),
      look(cells.empty() ? Look{} : look_of(drawn.lattice)),
      outline_form(outline_form_for(
          look, has_visible_values(drawn) ? ValueLabels(drawn, true).widest() : 1)),
      outlined(has_visible_pieces(drawn) || outline_form == Sheet::Form::Triangles),
      values(drawn, outlined),
      flavours(drawn, outline_form == Sheet::Form::Triangles ? 2 : 1) {
  // Helpers are in no solution, but their orientations can be drawn.
  if (model.helper_pieces) pieces = piece_labels(model, 1, Joinable(cells.size()), true);
  if (!outlined) {
    if (has_visible_values(model)) {
      sheet = picture_sheet(cells, look, model.lattice.axes(), values.widest(), false);
    }
    return;
  }
  if (flavours.width() > 0) {
    for (const Point cell : cells) signs.push_back(flavours.sign(cell, style.ascii));
  }
  legend = flavours.legend(style.ascii);
  const std::vector<Panel> panels = panels_of(cells, look, model.lattice.axes());
  if (has_visible_pieces(model)) label_pieces(panels);
  sheet = outlined_sheet(outline_form, panel_runs(panels));
}

void Drawer::Layout::label_pieces(const std::vector<Panel>& panels) {
  const std::size_t widest = outline_form == Sheet::Form::Squares ? 8 : 3;
  const Joinable joinable = joinable_cells(outlined_sheet(outline_form, {{panels}}), cells.size());
  pieces = piece_labels(model, widest, joinable, are_layers(panels) && model.wraps.empty());
  legend += piece_legend(model, pieces);
}

std::vector<PanelRun> Drawer::Layout::panel_runs(const std::vector<Panel>& panels) const {
  const std::uint32_t piece_width = widest_piece_label(model, pieces) + flavours.width();
  if (!has_visible_values(model)) {
    return has_visible_pieces(model) ? std::vector<PanelRun>{{panels, piece_width}}
                                     : std::vector<PanelRun>();
  }
  std::vector<PanelRun> runs{{panels, values.widest() + flavours.width()}};
  if (has_visible_pieces(model)) add_run_of_pieces(runs, cells.size(), piece_width, "values");
  return runs;
}

void add_run_of_pieces(std::vector<PanelRun>& runs, std::size_t spots, std::uint32_t label_width,
                       const std::string& first_caption) {
  runs.push_back({runs[0].panels, label_width});
  for (Panel& panel : runs[1].panels) {
    for (Spot& spot : panel.spots) spot.id += static_cast<std::uint32_t>(spots);
  }
  add_caption(runs[0].panels, first_caption);
  add_caption(runs[1].panels, "pieces");
}

}  // namespace pzl
