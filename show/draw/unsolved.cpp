// Drawings of what a puzzle starts from: its page, its board and its pieces.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/unicode.hpp"
#include "engine/model/names.hpp"
#include "engine/reasons/givens.hpp"
#include "show/draw/diagram/diagram.hpp"
#include "show/draw/layout.hpp"

namespace pzl {
namespace {

Content content_of(std::string text, std::size_t group) {
  const auto width = static_cast<std::uint32_t>(display_width(text));
  return {std::move(text), width, static_cast<std::uint32_t>(group)};
}

std::uint32_t widest_of(const std::vector<Content>& contents) {
  std::uint32_t widest = 1;
  for (const Content& content : contents) widest = std::max(widest, content.width);
  return widest;
}

// A given piece is written as the denial of every other cover of its cell.
std::vector<Drawing::Mark> marks_of_givens(const Model& model, const Part& givens) {
  std::vector<Drawing::Mark> marks;
  std::map<CellId, std::set<SlotValue>> denied;
  for (const Choice& given : givens) {
    if (!model.is_unknown(given.slot)) {
      denied[model.covered_cell(given.slot)].insert(given.value);
    } else if (!given.denied && !has_visible_values(model)) {
      marks.push_back(
          {model.cells[given.slot].at, slot_value_name(model, given.slot, given.value)});
    }
  }
  if (denied.empty()) return marks;
  const std::vector<std::vector<PlacementId>> covers = placements_by_cell(model);
  for (const auto& [cell, values] : denied) {
    const auto left = std::ranges::find_if(
        covers[cell], [&gone = values](PlacementId id) { return !gone.contains(id); });
    if (left != covers[cell].end())
      marks.push_back({model.cells[cell].at, piece_name(model, model.placements[*left].piece)});
  }
  return marks;
}

// Empty for exactly one.
std::string copies_caption(const Piece& piece) {
  if (piece.most == Piece::kAny)
    return piece.fewest == 0 ? "any number" : fmt::format("{} or more", piece.fewest);
  if (piece.fewest != piece.most) return fmt::format("{} to {}", piece.fewest, piece.most);
  return piece.most == 1 ? "" : fmt::format("{} copies", piece.most);
}

std::string tiles_line(const Model& model, const ValueLabels& labels) {
  std::string line;
  for (SlotValue value = 0; value < model.tiles.size(); ++value) {
    line.append(line.empty() ? "tiles: " : ", ").append(labels.label(value));
    if (model.tiles[value] != 1) line += fmt::format(" ({} times)", model.tiles[value]);
  }
  return line.empty() ? line : line + '\n';
}

}  // namespace

bool has_picture(const Model& model) {
  const Drawing& drawing = drawing_of(model);
  return !model.cells.empty() || !drawing.paper.empty() || !drawing.marks.empty() ||
         !drawing.groups.empty();
}

std::string Drawer::draw_puzzle(const Part& givens) const {
  const Layout& layout = *layout_;
  const Model& model = layout.model;
  const Drawing& drawing = drawing_of(model);
  std::vector<Drawing::Mark> marks = marks_of_givens(model, givens);
  Assignment position = given_position(model);
  for (const Choice& given : givens) {
    if (!given.denied && model.is_unknown(given.slot)) position[given.slot] = given.value;
  }
  const bool is_bare = !drawing.has_draw_lines && drawing.marks.empty() && givens.empty();
  for (const Cell& cell : model.cells) {
    if (is_bare && !cell.name.empty()) marks.push_back({cell.at, cell.name});
  }
  // A grid would not show which cells are balls, or of which flavour.
  std::string out =
      is_bare && (layout.flavours.width() > 0 || layout.outline_form == Sheet::Form::Balls)
          ? draw_board()
          : diagram::Diagram(model, true, marks).draw(position, {}, layout.style);
  out += tiles_line(model, layout.values);
  // A printed page has no list of pieces that may be used at will.
  std::vector<ShapeOfPiece> shapes;
  bool has_captions = false, is_needed = !drawing.has_draw_lines && has_visible_pieces(model);
  for (PieceId id(0); id < model.pieces.size(); ++id.index) {
    const Piece& piece = model.pieces[id];
    if (piece.most > 0) shapes.push_back({id, &piece.shape, copies_caption(piece)});
    has_captions = has_captions || (piece.most > 0 && !shapes.back().caption.empty());
    is_needed = is_needed || (piece.most > 0 && piece.most != Piece::kAny);
  }
  if (!is_needed || shapes.empty()) return out;
  for (ShapeOfPiece& shape : shapes) {
    if (has_captions && shape.caption.empty()) shape.caption = "1 copy";
  }
  return out + '\n' + draw_shapes(shapes) + piece_legend(model, layout.pieces);
}

std::string Drawer::draw_givens() const {
  const Assignment position = given_position(layout_->model);
  if (!diagram_) return draw(position);
  return diagram::Diagram(layout_->model, true).draw(position, {}, layout_->style);
}

std::string Drawer::draw_board() const {
  const Layout& layout = *layout_;
  const bool outlined =
      layout.outline_form == Sheet::Form::Triangles || layout.flavours.width() > 0;
  std::vector<Content> contents;
  contents.reserve(layout.cells.size());
  for (const Cell& cell : layout.model.cells) {
    const std::string mark = cell.mark.empty() ? "#" : printable(cell.mark);
    contents.push_back(
        content_of(mark + layout.flavours.sign(cell.at, layout.style.ascii), contents.size()));
    if (cell.optional) contents.back().stress = Stress::Marked;
  }
  const bool any_optional = std::ranges::any_of(contents, &Content::is_framed);
  const int axes = layout.model.lattice.axes();
  const std::uint32_t width = widest_of(contents);
  const Sheet sheet = outlined
                          ? outlined_sheet(outline_form_for(layout.look, width),
                                           {{panels_of(layout.cells, layout.look, axes), width}})
                          : picture_sheet(layout.cells, layout.look, axes, width, any_optional);
  std::string out;
  sheet.write(contents, layout.style, out);
  out += layout.flavours.legend(layout.style.ascii);
  return any_optional ? out + "[ ] may stay uncovered\n" : out;
}

std::string Drawer::draw_orientations(PieceId piece) const {
  std::vector<ShapeOfPiece> shapes;
  const bool has_layers = layout_->model.lattice.axes() == 3;
  for (const Shape& shape : layout_->model.pieces[piece].orientations)
    shapes.push_back({piece, &shape, has_layers ? std::to_string(shapes.size() + 1) : ""});
  return draw_shapes(shapes);
}

std::string Drawer::draw_shapes(const std::vector<ShapeOfPiece>& shapes) const {
  const Layout& layout = *layout_;
  std::vector<Content> contents;
  PanelRun run;
  for (const auto& [piece, shape, caption] : shapes) {
    const auto first_spot = static_cast<std::uint32_t>(contents.size());
    std::vector<Point> points;
    for (const ShapeCell& cell : *shape) {
      const std::string label = cell.put == ShapeCell::kNoValue ? layout.pieces[piece].key
                                                                : layout.values.label(cell.put);
      contents.push_back(content_of(label + layout.flavours.sign(cell.at, layout.style.ascii), 0));
      contents.back().colour = piece;
      points.push_back(cell.at);
    }
    for (Panel& panel : panels_of(points, layout.look, layout.model.lattice.axes())) {
      for (Spot& spot : panel.spots) spot.id += first_spot;
      if (!caption.empty()) panel.caption.insert(0, caption + (panel.caption.empty() ? "" : ": "));
      run.panels.push_back(std::move(panel));
    }
  }
  run.label_width = widest_of(contents);
  std::string out;
  outlined_sheet(layout.outline_form, {run}).write(contents, layout.style, out);
  return out;
}

}  // namespace pzl
