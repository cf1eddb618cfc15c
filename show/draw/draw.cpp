#include "show/draw/draw.hpp"

#include <algorithm>

#include "base/unicode.hpp"
#include "engine/model/grid.hpp"
#include "engine/model/names.hpp"
#include "engine/model/visible.hpp"
#include "show/draw/diagram/diagram.hpp"
#include "show/draw/layout.hpp"

namespace pzl {
namespace {

void write_variables(const Model& model, const Assignment& assignment, const Overlay& overlay,
                     TextStyle style, std::string& out) {
  for (const Variable& variable : model.variables) {
    if (!is_visible(model, variable)) continue;
    out.append(printable(variable.name)).append(" = ");
    append_grid(out, grid_of(variable), ", ", [&](SlotId slot) {
      append_listed_value(out, model, slot, assignment[slot], overlay.stress(slot), style);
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
                 CopyLabels& copies, PieceId owner) {
  if (content.group == kOpen && owner.valid()) {
    content.text = pieces[owner].key;
    content.width = pieces[owner].width;
    return;
  }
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
    : layout_(std::make_shared<const Layout>(model, style)) {
  if (diagram::is_drawn_as_diagram(model))
    diagram_ = std::make_shared<const diagram::Diagram>(model, false);
}

std::string Drawer::draw(const Assignment& assignment, const std::vector<bool>& marked) const {
  return draw_with(assignment, {marked});
}

std::string Drawer::draw_with(const Assignment& assignment, const Overlay& overlay) const {
  const Layout& layout = *layout_;
  const Model& model = layout.model;
  std::string out;
  if (diagram_) {
    out = diagram_->draw(assignment, overlay, layout.style);
  } else if (overlay.is_position && !model.clues.empty() && diagram::may_be_diagram(model)) {
    out = diagram::Diagram(model, false).draw(assignment, overlay, layout.style);
  } else {
    out = draw_sheet(assignment, overlay);
  }
  write_variables(model, assignment, overlay, layout.style, out);
  return out;
}

std::string Drawer::draw_sheet(const Assignment& assignment, const Overlay& overlay) const {
  const Layout& layout = *layout_;
  const Model& model = layout.model;
  std::vector<Content> contents(layout.spot_count());
  CopyLabels copies(model, layout.pieces);
  for (std::uint32_t cell = 0; cell < layout.cells.size(); ++cell) {
    const Content outline = outline_of(model, assignment, CellId(cell));
    const bool is_cited = overlay.cited.has(layout.cells[cell]);
    if (has_visible_pieces(model)) {
      Content& content = contents[layout.piece_spot(cell)] = outline;
      label_cover(content, model, layout.pieces, copies, overlay.owner(CellId(cell)));
      content.stress = overlay.stress(model.cover_slot(CellId(cell)), is_cited);
    }
    if (has_visible_values(model)) {
      Content& content = contents[cell] = outline;
      content.text = layout.values.label(assignment[cell]);
      content.width = layout.values.width(assignment[cell], content.text);
      content.stress = overlay.stress(cell, is_cited);
    }
  }
  for (std::size_t spot = 0; !layout.signs.empty() && spot < contents.size(); ++spot) {
    contents[spot].text += layout.signs[spot % layout.signs.size()];
    contents[spot].width += layout.flavours.width();
  }

  std::string out;
  if (layout.sheet.padded || std::ranges::none_of(contents, &Content::is_framed)) {
    layout.sheet.write(contents, layout.style, out);
  } else {
    picture_sheet(layout.cells, layout.look, model.lattice.axes(), layout.values.widest(), true)
        .write(contents, layout.style, out);
  }
  return out += layout.legend;
}

}  // namespace pzl
