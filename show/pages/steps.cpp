// A path of hints as a page to step through, and its first step as a picture.
#include <utility>

#include "base/mapped.hpp"
#include "engine/model/visible.hpp"
#include "show/pages/cause_table.hpp"
#include "show/pages/markup.hpp"
#include "show/pages/pages.hpp"
#include "show/pages/puzzle_data.hpp"
#include "show/pages/svg.hpp"
#include "show/pages/templates.hpp"

namespace pzl {
namespace {

// A printed board has its given pieces among its marks, and a plain one must be told them.
std::vector<std::string> owner_labels(const Model& model, const Scene& scene,
                                      const ToldPath& path) {
  if (!has_visible_pieces(model) || scene.pieces.empty() || scene.is_printed) return {};
  return mapped(path.owners, [&](PieceId owner) {
    return owner.valid() ? scene.pieces[owner].key : std::string();
  });
}

// All the cells of a piece that it lays.
std::vector<SlotId> slots_of(const Model& model, const ToldPath::Move& move) {
  std::vector<SlotId> slots{move.slot};
  for (const Choice& change : move.changes) {
    if (!model.is_unknown(change.slot) && change.slot != move.slot) slots.push_back(change.slot);
  }
  return slots;
}

}  // namespace

std::string steps_page(const Model& model, const ToldPath& path, Format format) {
  PuzzleData puzzle(model, format);
  CauseTable causes(model, puzzle.scene());
  ElementTable* const table = puzzle.elements();
  ElementTable::Picture picture = table ? table->blank() : ElementTable::Picture();
  Assignment position(model.slot_count(), kOpen);
  std::vector<std::string> steps, switches;
  const auto add = [&](const ToldPath::Move& move, const std::vector<SlotId>& fresh) {
    JsonObject json;
    json.text("text", printable(move.sentence)).list("fresh", fresh, json_number);
    json.list("changes", move.changes, [&](const Choice& change) {
      position[change.slot] = change.value;
      return json_array(
          {json_number(change.slot), json_number(puzzle.code(change.slot, change.value))});
    });
    json.list("causes", move.causes, [&](const ToldPath::Cause& cause) {
      return std::to_string(causes.index(cause.text, cause.cited));
    });
    steps.push_back(json.str());
    if (!table) return;
    const ElementTable::Picture before = std::exchange(picture, table->picture(position, fresh));
    switches.push_back(ElementTable::json(ElementTable::switches(before, picture)));
  };
  ToldPath::Move start;
  for (SlotId slot(0); slot < path.start.size(); ++slot.index) {
    if (path.start[slot] != kOpen) start.changes.push_back({slot, path.start[slot]});
  }
  add(start, {});
  for (const ToldPath::Move& move : path.moves) add(move, slots_of(model, move));

  JsonObject data;
  data.raw("steps", json_array(steps));
  causes.add_to(data);
  if (table) data.raw("switches", json_array(switches));
  const std::vector<std::string> owners = owner_labels(model, puzzle.scene(), path);
  if (!owners.empty()) data.list("owners", owners, json_string);
  data.raw("puzzle", puzzle.str());
  return scripted_page("steps.html", model, path.summary, data);
}

std::string svg_hint(const Model& model, const ToldPath& path, Format format) {
  const Scene scene(model);
  const PagePainter painter(model, scene);
  const std::string title = page_title(model);
  const ToldPath::Move* const move = path.moves.empty() ? nullptr : path.moves.data();
  SvgCanvas canvas;
  const Vec at = canvas.draw_title(title);
  canvas.move_to(at);
  canvas.draw(painter.paint(path.start, move ? slots_of(model, *move) : std::vector<SlotId>()));
  const std::vector<std::string> owners = owner_labels(model, scene, path);
  for (CellId cell(0); cell < owners.size(); ++cell.index) {
    if (path.start[model.cover_slot(cell)] == kOpen && !has_visible_values(model))
      canvas.draw(
          PageElement::label(scene.tiles[cell].centre, owners[cell], 0.46, 0.76, kInk, true));
  }

  SvgParagraph text(std::max(scene.size.x, 14.0));
  if (format != Format::Dlx) text.add_variables(model, path.start);
  const std::string sentence = move ? "Hint: " + move->sentence : path.summary;
  text.add_line(sentence);
  Cited cited;
  for (std::size_t i = 0; move && i < move->causes.size(); ++i) {
    text.add_line("• " + move->causes[i].text);
    cited.add(move->causes[i].cited);
  }
  canvas.draw(painter.highlights(cited));
  text.draw(canvas, {0, scene.size.y}, SvgParagraph::kFontSize, kInk);
  const Vec size{std::max({scene.size.x, text.size().x, page_text_width(title, kSvgTitleSize)}),
                 scene.size.y + text.size().y};
  return canvas.finish(at + size + Vec{kSvgMargin, kSvgMargin}, title, sentence);
}

}  // namespace pzl
