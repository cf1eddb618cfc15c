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

std::size_t most_copies(const Model& model, const Piece& piece) {
  return std::min<std::size_t>(piece.most,
                               model.cells.size() / std::max<std::size_t>(piece.shape.size(), 1));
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
  pieces = piece_labels(model, widest, joinable, are_layers(panels));
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const std::string& name = piece_name(model, PieceId(i));
    if (pieces[i].key == name) continue;
    legend.append(pieces[i].key).append(": ").append(label_for(name, false)) += '\n';
  }
}

std::uint32_t Drawer::Layout::piece_label_width() const {
  std::size_t widest = 1;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const std::size_t digits = std::to_string(most_copies(model, model.pieces[i])).size();
    widest = std::max(widest, pieces[i].width + (pieces[i].numbered ? 1 + digits : 0));
  }
  return static_cast<std::uint32_t>(widest);
}

std::vector<PanelRun> Drawer::Layout::panel_runs(const std::vector<Panel>& panels) const {
  std::vector<PanelRun> runs;
  if (has_visible_values(model)) runs.push_back({panels, values.widest() + flavours.width()});
  if (has_visible_pieces(model)) {
    runs.push_back({panels, piece_label_width() + flavours.width()});
    for (Panel& panel : runs.back().panels) {
      for (Spot& spot : panel.spots) spot.id = piece_spot(spot.id);
    }
  }
  if (runs.size() == 2) {
    add_caption(runs[0].panels, "values");
    add_caption(runs[1].panels, "pieces");
  }
  return runs;
}

}  // namespace pzl
