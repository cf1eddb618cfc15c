#include "show/draw/draw.hpp"

#include <algorithm>

#include "base/unicode.hpp"
#include "engine/model/drawing.hpp"
#include "engine/model/grid.hpp"
#include "engine/model/names.hpp"
#include "engine/model/visible.hpp"
#include "show/draw/layout.hpp"

namespace pzl {
namespace {

bool is_marked(const std::vector<bool>& marked, std::size_t slot) {
  return slot < marked.size() && marked[slot];
}

Content content_of(std::string text, std::size_t group) {
  const auto width = static_cast<std::uint32_t>(display_width(text));
  return {std::move(text), width, static_cast<std::uint32_t>(group)};
}

std::uint32_t widest_of(const std::vector<Content>& contents) {
  std::uint32_t widest = 1;
  for (const Content& content : contents) widest = std::max(widest, content.width);
  return widest;
}

std::string variable_value(const Model& model, SlotId slot, SlotValue value) {
  if (value == kOpen) return std::string(kOpenLabel);
  const std::string name = slot_value_name(model, slot, value);
  return model.domain(slot).sort == Sort::Text ? list_entry_for(name) : name;
}

void write_variables(const Model& model, const Assignment& assignment,
                     const std::vector<bool>& marked, TextStyle style, std::string& out) {
  for (const Variable& variable : model.variables) {
    if (!is_visible(model, variable)) continue;
    out.append(printable(variable.name)).append(" = ");
    append_grid(out, grid_of(variable), ", ", [&](SlotId slot) {
      if (is_marked(marked, slot)) out += style.colour ? "\x1b[1;7m*" : "*";
      out += variable_value(model, slot, assignment[slot]);
      if (is_marked(marked, slot)) out += style.colour ? "*\x1b[0m" : "*";
    });
    out += '\n';
  }
}

// With no pieces, each cell is outlined by itself.
Content outline_of(const Model& model, const Assignment& assignment, CellId cell) {
  if (!has_visible_pieces(model)) return {"", 1, cell};
  const SlotValue cover = assignment[model.cover_slot(cell)];
  return {"", 1, cover,
          cover < kOpen ? colour_index(model, PlacementId(cover)) : Content::kNoColour};
}

void label_cover(Content& content, const Model& model, const std::vector<PieceLabel>& pieces,
                 CopyLabels& copies) {
  if (content.group >= kOpen) {
    content.text = content.group == kOpen ? kOpenLabel : kBareLabel;
    return;
  }
  const PieceLabel& piece = pieces[model.placements[content.group].piece];
  content.text = copies.of(PlacementId(content.group));
  content.width = piece.width + static_cast<std::uint32_t>(content.text.size() - piece.key.size());
}

}  // namespace

Drawer::Drawer(const Model& model, TextStyle style)
    : layout_(std::make_shared<const Layout>(model, style)) {}

std::string Drawer::draw(const Assignment& assignment, const std::vector<bool>& marked) const {
  const Layout& layout = *layout_;
  const Model& model = layout.model;
  std::vector<Content> contents(layout.spot_count());
  CopyLabels copies(model, layout.pieces);
  for (std::uint32_t cell = 0; cell < layout.cells.size(); ++cell) {
    const Content outline = outline_of(model, assignment, CellId(cell));
    if (has_visible_pieces(model)) {
      Content& content = contents[layout.piece_spot(cell)] = outline;
      label_cover(content, model, layout.pieces, copies);
      content.marked = is_marked(marked, model.cover_slot(CellId(cell)));
    }
    if (has_visible_values(model)) {
      Content& content = contents[cell] = outline;
      content.text = layout.values.label(assignment[cell]);
      content.width = layout.values.width(assignment[cell], content.text);
      content.marked = is_marked(marked, cell);
    }
  }
  for (std::size_t spot = 0; !layout.signs.empty() && spot < contents.size(); ++spot) {
    contents[spot].text += layout.signs[spot % layout.signs.size()];
    contents[spot].width += layout.flavours.width();
  }

  std::string out;
  if (layout.sheet.padded || std::ranges::none_of(contents, &Content::marked)) {
    layout.sheet.write(contents, layout.style, out);
  } else {
    picture_sheet(layout.cells, layout.look, model.lattice.axes(), layout.values.widest(), true)
        .write(contents, layout.style, out);
  }
  out += layout.legend;
  write_variables(model, assignment, marked, layout.style, out);
  return out;
}

bool has_picture(const Model& model) {
  const Drawing& drawing = drawing_of(model);
  return !model.cells.empty() || !drawing.paper.empty() || !drawing.marks.empty() ||
         !drawing.groups.empty();
}

std::string Drawer::draw_puzzle(const Part& /*givens*/) const { return draw_board(); }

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
    contents.back().marked = cell.optional;
  }
  const bool any_optional = std::ranges::any_of(contents, &Content::marked);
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
  const Layout& layout = *layout_;
  const Model& model = layout.model;
  std::vector<Content> contents;
  PanelRun run;
  const std::vector<Shape>& shapes = model.pieces[piece].orientations;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    const auto first_spot = static_cast<std::uint32_t>(contents.size());
    std::vector<Point> points;
    for (const ShapeCell& cell : shapes[i]) {
      const std::string label = cell.put == ShapeCell::kNoValue ? layout.pieces[piece].key
                                                                : layout.values.label(cell.put);
      contents.push_back(content_of(label + layout.flavours.sign(cell.at, layout.style.ascii), 0));
      contents.back().colour = piece;
      points.push_back(cell.at);
    }
    for (Panel& panel : panels_of(points, layout.look, model.lattice.axes())) {
      for (Spot& spot : panel.spots) spot.id += first_spot;
      if (!panel.caption.empty()) panel.caption.insert(0, std::to_string(i + 1) + ": ");
      run.panels.push_back(std::move(panel));
    }
  }
  run.label_width = widest_of(contents);
  std::string out;
  outlined_sheet(layout.outline_form, {run}).write(contents, layout.style, out);
  return out;
}

}  // namespace pzl
