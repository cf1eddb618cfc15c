// The unsolved puzzle: its board and clues, and beneath them whatever is to be put there.
#include <fmt/core.h>

#include <map>
#include <set>

#include "base/mapped.hpp"
#include "engine/model/names.hpp"
#include "engine/model/visible.hpp"
#include "engine/reasons/givens.hpp"
#include "show/pages/markup.hpp"
#include "show/pages/pages.hpp"
#include "show/pages/svg.hpp"

namespace pzl {
namespace {

// A given that names a piece comes as the denial of every other cover of its cell.
std::vector<Drawing::Mark> given_pieces(const Model& model, const Part& givens) {
  std::map<CellId, std::set<SlotValue>> denied;
  for (const Choice& given : givens) {
    if (given.denied && !model.is_unknown(given.slot))
      denied[model.covered_cell(given.slot)].insert(given.value);
  }
  std::vector<Drawing::Mark> marks;
  if (denied.empty()) return marks;
  const std::vector<std::vector<PlacementId>> covers = placements_by_cell(model);
  for (const auto& [cell, values] : denied) {
    std::set<std::string> names;
    for (const PlacementId cover : covers[cell]) {
      if (!values.contains(cover)) names.insert(piece_name(model, model.placements[cover].piece));
    }
    if (names.size() == 1) marks.push_back({model.cells[cell].at, *names.begin()});
  }
  return marks;
}

// Of each piece with one copy, the placement whose every cell is given, if there is one.
std::vector<PlacementId> pieces_in_place(const Model& model) {
  if (!has_visible_pieces(model)) return {};
  return mapped(given_placements(model), [](const auto& ways) { return ways[0]; });
}

std::string piece_caption(const Model& model, const Piece& piece) {
  const std::string& name = model.texts[piece.name];
  if (piece.fewest == piece.most)
    return piece.most == 1 ? name : fmt::format("{} × {}", name, piece.most);
  if (piece.most != Piece::kAny)
    return fmt::format("{} × {} to {}", name, piece.fewest, piece.most);
  return piece.fewest == 0 ? name + " × any" : fmt::format("{} × {} or more", name, piece.fewest);
}

// Draws the pieces in rows, each as a small board of its own.
class PieceTray {
 public:
  explicit PieceTray(const Model& model) : model_(model) {
    auto drawing = std::make_shared<Drawing>();
    drawing->values = drawing_of(model).values;
    one_.drawing = drawing;
    one_.lattice = model.lattice;
    one_.texts = model.texts;
    one_.domains = model.domains;
  }

  // All but those that are laid. Returns the far corner.
  Vec draw(SvgCanvas& canvas, Vec at, double width, const std::vector<PlacementId>& laid) {
    constexpr double kGap = 0.5, kCaptionSize = 0.3;
    Vec pen = at, end = at;
    for (const Piece& piece : model_.pieces) {
      const auto is_it = [&](PlacementId id) {
        return &model_.pieces[model_.placements[id].piece] == &piece;
      };
      if (piece.shape.empty() || piece.most == 0 || std::ranges::any_of(laid, is_it)) continue;
      const Assignment puts = take(piece);
      const Scene scene(one_, true);
      const std::string caption = piece_caption(model_, piece);
      const bool is_solid = !scene.blocks.empty() && !one_.has_values();
      const double scale = one_.has_values() ? 0.7 : 0.5;
      const double side =
          1.5 + 0.3 * std::max(scene.size.y, std::sqrt(scene.size.x * scene.size.y));
      const Vec size = is_solid ? Vec{side, side} : scene.size * scale;
      const double room = std::max(size.x, page_text_width(caption, kCaptionSize));
      if (pen.x > at.x && pen.x + room > at.x + width) pen = {at.x, end.y};
      canvas.move_to(pen + Vec{0, kGap + kCaptionSize});
      canvas.draw(PageElement::text({0, -0.15}, caption, kCaptionSize, kPrint));
      if (is_solid) {
        // The view has a wide margin of its own.
        canvas.move_to(pen + Vec{0, kGap + kCaptionSize} - size * 0.15);
        draw_solid(canvas, scene, paint_cells(one_, scene, puts), true, 1.3 * side);
      } else {
        canvas.draw(scaled(PagePainter(one_, scene).paint(puts), scale));
      }
      end = {std::max(end.x, pen.x + room), std::max(end.y, pen.y + kGap + kCaptionSize + size.y)};
      pen.x += room + kGap;
    }
    canvas.move_to({});
    return end;
  }

 private:
  // Makes the piece the board, and gives the values that it puts.
  Assignment take(const Piece& piece) {
    one_.cells = mapped(piece.shape, [](const ShapeCell& cell) { return Cell{cell.at}; });
    Assignment puts = mapped(piece.shape, [](const ShapeCell& cell) {
      return cell.put == ShapeCell::kNoValue ? kOpen : cell.put;
    });
    const bool has_puts = std::ranges::count(puts, kOpen) < std::ssize(puts);
    one_.board_domain = has_puts ? model_.board_domain : DomainId();
    one_.unknowns.assign(has_puts ? puts.size() : 0, model_.board_domain);
    return puts;
  }

  static PageElements scaled(PageElements elements, double scale) {
    for (PageElement& element : elements) {
      for (Vec& point : element.points) point = point * scale;
      element.size *= scale;
      element.width *= scale;
    }
    return elements;
  }

  const Model& model_;
  Model one_;
};

// A run of three or more numbers with as many copies each is given by its ends.
std::string tiles_line(const Model& model) {
  const Domain& domain = model.domains[model.board_domain];
  const auto name = [&](SlotValue value) {
    return value_name(model, domain.sort, domain.values[value]);
  };
  std::string line;
  for (SlotValue first = 0, last = 0; first < model.tiles.size(); first = ++last) {
    const std::uint32_t copies = model.tiles[first];
    while (domain.sort == Sort::Number && last + 1 < model.tiles.size() &&
           model.tiles[last + 1] == copies && domain.values[last + 1] == domain.values[last] + 1)
      ++last;
    if (last < first + 2) last = first;
    if (copies == 0) continue;
    line += (line.empty() ? "Tiles: " : ", ") + name(first);
    if (last > first) line += " to " + name(last);
    if (copies > 1) line += fmt::format(" × {}", copies);
  }
  return line;
}

}  // namespace

bool has_tray(const Model& model) {
  const auto is_free = [](const Piece& p) { return p.fewest == 0 && p.most == Piece::kAny; };
  const Drawing& drawing = drawing_of(model);
  return has_visible_pieces(model) && (!drawing.has_draw_lines || drawing.marks.empty() ||
                                       !std::ranges::all_of(model.pieces, is_free));
}

Vec draw_unsolved(SvgCanvas& canvas, Vec at, const Model& model, const Part& givens) {
  Assignment position(model.slot_count(), kOpen);
  for (const Choice& given : givens) {
    if (!given.denied) position[given.slot] = given.value;
  }
  const std::vector<PlacementId> laid = pieces_in_place(model);
  for (const PlacementId placement : laid) {
    for (const CellId cell : model.cells_of(placement))
      position[model.cover_slot(cell)] = placement;
  }
  const Scene scene(model, true);
  canvas.move_to(at);
  canvas.draw(PagePainter(model, scene).paint(position));
  for (const Drawing::Mark& mark : given_pieces(model, givens)) {
    const Vec centre = scene.tiles[scene.tile_at(mark.at)].centre;
    canvas.draw(PageElement::label(centre, mark.text, 0.52, 0.76, kPrint, true));
  }
  canvas.move_to({});

  const double width = std::max(scene.size.x, 9.0);
  SvgParagraph text(width);
  if (!scene.flavours.empty()) text.add_line(scene.flavours);
  if (!model.tiles.empty() && has_visible_values(model)) text.add_line(tiles_line(model));
  text.draw(canvas, at + Vec{0, scene.size.y}, SvgParagraph::kFontSize, kPrint);
  const Vec end = at + Vec{std::max(scene.size.x, text.size().x), scene.size.y + text.size().y};
  if (!has_tray(model)) return end;
  const double tray_width =
      std::max(width, 2.5 * std::sqrt(static_cast<double>(model.pieces.size())));
  const Vec tray_end = PieceTray(model).draw(canvas, {at.x, end.y}, tray_width, laid);
  return {std::max(end.x, tray_end.x), tray_end.y};
}

std::string svg_puzzle(const Model& model, const Part& givens) {
  const std::string title = page_title(model);
  SvgCanvas canvas;
  Vec end = draw_unsolved(canvas, canvas.draw_title(title), model, givens);
  end.x = std::max(end.x, kSvgMargin + page_text_width(title, kSvgTitleSize));
  return canvas.finish(end + Vec{kSvgMargin, kSvgMargin}, title, "The unsolved puzzle");
}

}  // namespace pzl
