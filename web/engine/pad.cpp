#include "web/engine/pad.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/lists.hpp"
#include "base/unicode.hpp"
#include "engine/model/names.hpp"
#include "engine/model/visible.hpp"
#include "engine/reasons/givens.hpp"
#include "show/answers/answer_file.hpp"
#include "show/draw/labels.hpp"
#include "show/pages/element_table.hpp"
#include "show/pages/svg.hpp"

namespace pzl {
namespace {

// More values than this are typed, not picked.
constexpr std::size_t kMostChoices = 64;

std::string pixels_json(Vec at) {
  return fmt::format("[{},{}]", svg_pixels(at.x), svg_pixels(at.y));
}

// As it stands after `name =`.
std::string answer_word(const Model& model, Sort sort, const Integer& value) {
  const std::string name = value_name(model, sort, value);
  return sort == Sort::Text ? list_entry_for(name) : name;
}

std::string word_json(const Model& model, SlotId slot, SlotValue value) {
  if (value == kOpen) return "null";
  const Domain& domain = model.domain(slot);
  return json_string(answer_word(model, domain.sort, domain.values[value]));
}

// What a finished page means by leaving the place empty; kOpen if it may not.
SlotValue unmarked_value(const Model& model, SlotId slot) {
  if (model.links.holds(slot)) return model.domain(slot).find(0);
  if (model.joins.holds(slot)) return model.domain(slot).find(1);
  if (!model.is_cell_value(slot)) return kOpen;
  const std::vector<Drawing::Value>& values = drawing_of(model).values;
  const auto blank = std::ranges::find(values, Drawing::Style::Blank,
                                       [](const auto& value) { return value.look.style; });
  return blank == values.end() ? kOpen : blank->value;
}

}  // namespace

Pad::Pad(Puzzle puzzle) : puzzle_(std::move(puzzle)), scene_(model_) {
  // Entries are then in another ink than the clues.
  scene_.is_printed = true;
}

std::string Pad::field_json(SlotId slot, const LinePainter& lines, const Assignment& givens) const {
  JsonObject json;
  json.text("name", slot_name(model_, slot)).number("domain", model_.unknowns[slot].index);
  json.text("kind", model_.is_cell_value(slot) ? "cell"
                    : model_.links.holds(slot) ? "link"
                    : model_.joins.holds(slot) ? "border"
                                               : "var");
  const std::optional<Vec> at =
      model_.is_cell_value(slot) ? scene_.tiles[slot].centre : lines.middle(slot);
  json.raw("at", at ? pixels_json(*at) : "null");
  const PairSlots::Ends ends = model_.cells_under(slot);
  json.list("cells", std::span(ends).first(ends[0].valid() ? 2 : 0), json_number);
  json.raw("given", word_json(model_, slot, givens[slot]));
  return json.raw("unmarked", word_json(model_, slot, unmarked_value(model_, slot))).str();
}

std::string Pad::placement_json(PlacementId placement) const {
  std::vector<std::string> puts;
  for_each_put(model_, placement, [&](SlotId slot, SlotValue value) {
    if (model_.is_helper(slot)) return;
    puts.push_back(
        json_array({json_string(slot_name(model_, slot)), word_json(model_, slot, value)}));
  });
  JsonObject json;
  json.text("line", printable(placement_name(model_, placement))).raw("puts", json_array(puts));
  return json.list("cells", model_.cells_of(placement), json_number).str();
}

// A mark that is drawn just if `q[2] == 5` is a place to enter that.
std::string Pad::tokens_json() const {
  std::vector<std::string> tokens;
  for (const Drawing::Mark& mark : drawing_of(model_).marks) {
    if (!mark.is_there.valid() || mark.between) continue;
    const std::optional<Choice> choice = stated_choice(model_, mark.is_there);
    if (!choice || choice->value == kOpen) continue;
    JsonObject json;
    json.text("name", slot_name(model_, choice->slot));
    json.raw("value", word_json(model_, choice->slot, choice->value));
    tokens.push_back(
        json.raw("at", pixels_json(scene_.tiles[scene_.tile_at(mark.at)].centre)).str());
  }
  return json_array(tokens);
}

std::string Pad::layout() const {
  const LinePainter lines(model_, scene_);
  const Assignment givens = given_position(model_);
  const auto choices = [&](const Domain& domain) {
    const auto word = [&](const Integer& value) {
      return json_string(answer_word(model_, domain.sort, value));
    };
    return domain.values.size() > kMostChoices ? "null" : json_array(domain.values, word);
  };
  const auto cell = [&](const Cell& each) {
    const CellId id(&each - model_.cells.data());
    const Scene::Tile& tile = scene_.tiles[id];
    JsonObject json;
    json.text("name", cell_name(model_, id)).raw("at", pixels_json(tile.centre));
    return json.list("outline", tile.outline, pixels_json).str();
  };
  const std::vector<SlotId> visible = indices_where<SlotId>(
      model_.unknowns.size(), [&](SlotId slot) { return !model_.is_helper(slot); });
  std::vector<std::string> laid;
  for (const std::vector<PlacementId>& ways : given_placements(model_)) {
    if (ways.size() == 1 && has_visible_pieces(model_)) laid.push_back(placement_json(ways[0]));
  }
  JsonObject json;
  json.raw("size", scene_.tiles.empty() ? "null" : pixels_json(scene_.size));
  json.raw("unit", fmt::format("{}", svg_pixels(1)));
  json.list("cells", model_.cells, cell).list("domains", model_.domains, choices);
  json.list("fields", visible, [&](SlotId slot) { return field_json(slot, lines, givens); });
  json.boolean("hasPieces", has_visible_pieces(model_));
  json.boolean("hasTray", has_tray(model_) || !model_.tiles.empty());
  return json.raw("tokens", tokens_json()).raw("laid", json_array(laid)).str();
}

std::string Pad::picture(const std::string& answer) const {
  Assignment position = without_helpers(model_, given_position(model_));
  const AnswerFile file({"the board", answer});
  if (!file.lines().empty()) {
    const auto take = [&](const Answer& read) { position = judge_.position_of(read).slots; };
    file.read(file.lines(), puzzle_, take, Blanks::Open);
  }
  PageElements elements;
  if (!scene_.tiles.empty()) elements = PagePainter(model_, scene_).paint(position);
  std::erase_if(elements, [](const PageElement& element) { return element.points.empty(); });
  return json_array(elements, element_json);
}

std::string Pad::fits(std::vector<CellId> cells) const {
  std::ranges::sort(cells);
  const Assignment givens = given_position(model_);
  std::vector<std::string> exact;
  bool can_grow = false;
  for (PlacementId id(0); id < model_.placements.size(); ++id.index) {
    bool agrees = std::ranges::includes(model_.cells_of(id), cells);
    for_each_put(model_, id, [&](SlotId slot, SlotValue value) {
      agrees = agrees && (givens[slot] == kOpen || givens[slot] == value);
    });
    if (!agrees) continue;
    if (model_.cells_of(id).size() > cells.size()) {
      can_grow = true;
    } else {
      exact.push_back(placement_json(id));
    }
  }
  return JsonObject().raw("placements", json_array(exact)).boolean("canGrow", can_grow).str();
}

}  // namespace pzl
