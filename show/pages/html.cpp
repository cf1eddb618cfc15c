// Fills the pages' templates with their styles, scripts and data. board.js describes the data.
#include <fmt/core.h>

#include <cmath>
#include <map>
#include <utility>

#include "base/json.hpp"
#include "base/unicode.hpp"
#include "dsl/formats/dlx.hpp"
#include "engine/model/names.hpp"
#include "engine/model/visible.hpp"
#include "show/pages/element_table.hpp"
#include "show/pages/markup.hpp"
#include "show/pages/pages.hpp"
#include "show/pages/svg.hpp"
#include "show/pages/templates.hpp"
#include "show/show_lines.hpp"

namespace pzl {

namespace {

std::string json_vec(Vec point) {
  const auto rounded = [](double value) { return std::round(value * 1000) / 1000; };
  return fmt::format("[{},{},{}]", rounded(point.x), rounded(point.y), rounded(point.z));
}

// -1 for none.
std::string json_index(std::uint32_t index) {
  return index == UINT32_MAX ? "-1" : json_number(index);
}

std::string json_shown(std::string_view text) { return json_string(printable(text)); }

std::string scene_json(const Scene& scene) {
  const auto tile = [](const Scene::Tile& t) {
    JsonObject json;
    json.raw("centre", json_vec(t.centre)).list("outline", t.outline, json_vec);
    return json.text("sign", t.sign).number("region", t.region).boolean("given", t.given).str();
  };
  const auto seam = [](const Scene::Seam& s) {
    return json_array({json_vec(s.from), json_vec(s.to), json_number(s.a), json_index(s.b)});
  };
  const auto caption = [](const Scene::Caption& c) {
    return JsonObject().raw("at", json_vec(c.at)).text("text", c.text).str();
  };
  const auto face = [](const Scene::Face& f) {
    return JsonObject()
        .list("corners", f.corners, json_vec)
        .raw("normal", json_vec(f.normal))
        .str();
  };
  const auto block = [](const Scene::Block& b) {
    JsonObject json;
    json.raw("centre", json_vec(b.centre)).raw("anchor", json_vec(b.anchor));
    return json.number("solid", b.solid).list("beyond", b.beyond, json_index).str();
  };
  JsonObject json;
  json.raw("size", json_vec(scene.size));
  json.raw("ballRadius", fmt::format("{}", scene.balls ? kBallRadius : 0));
  json.boolean("shaded", scene.shaded).text("flavours", scene.flavours);
  json.list("tiles", std::span(scene.tiles).first(scene.grid_size), tile)
      .list("seams", scene.seams, seam);
  json.list("captions", scene.captions, caption).list("dots", scene.dots, json_vec);
  json.list("solids", scene.solids, [&](const auto& faces) { return json_array(faces, face); });
  return json.list("blocks", scene.blocks, block).str();
}

// Gives short codes to the values and placements that a page shows, and to no others.
class PuzzleData {
 public:
  PuzzleData(const Model& model, Format format) : model_(model), format_(format), scene_(model) {
    if (scene_.is_printed && !scene_.tiles.empty()) elements_.emplace(model, scene_);
  }

  // Null if the page paints the board itself.
  ElementTable* elements() { return elements_ ? &*elements_ : nullptr; }

  std::int64_t code(SlotId slot, SlotValue value) {
    if (model_.is_helper(slot)) value = kOpen;
    if (value >= kOpen) return value == kBare ? -1 : -2;
    if (model_.is_unknown(slot)) {
      const auto [entry, is_new] =
          value_codes_.try_emplace({model_.unknowns[slot], value}, values_.size());
      if (is_new) values_.push_back(json_shown(slot_value_name(model_, slot, value)));
      return entry->second;
    }
    const auto [entry, is_new] = placement_codes_.try_emplace(value, placements_.size());
    if (is_new) {
      JsonObject json;
      json.number("piece", model_.placements[value].piece.index);
      json.number("colour", colour_index(model_, PlacementId(value)) % kPalette.size());
      placements_.push_back(json.str());
    }
    return entry->second;
  }

  // After the last code.
  std::string str() const {
    const Scene& scene = scene_;
    const auto piece = [&](const PieceLabel& label) {
      const Piece& labelled = model_.pieces[&label - scene.pieces.data()];
      JsonObject json;
      json.text("key", label.key).text("name", printable(model_.texts[labelled.name]));
      return json.boolean("numbered", label.numbered).str();
    };
    const bool has_options = format_ == Format::Dlx;
    const auto variable = [&](const Variable& v) {
      JsonObject json;
      json.text("name", printable(has_options ? lang::dlx_option_line(model_, v.first) : v.name));
      return json.number("first", v.first.index)
          .number("size", v.size)
          .list("lengths", v.lengths, [](std::uint32_t length) { return std::to_string(length); })
          .str();
    };
    std::vector<Variable> variables = model_.variables;
    std::erase_if(variables, [&](const Variable& v) { return !is_visible(model_, v); });
    JsonObject json;
    json.raw("scene", scene_json(scene)).list("palette", kPalette, json_string);
    json.boolean("hasValues", has_visible_values(model_)).boolean("hasOptions", has_options);
    json.number("firstCover", model_.unknowns.size()).number("slots", model_.slot_count());
    json.list("variables", variables, variable).list("pieces", scene.pieces, piece);
    if (elements_) elements_->add_to(json);
    return json.raw("values", json_array(values_)).raw("placements", json_array(placements_)).str();
  }

 private:
  const Model& model_;
  Format format_;
  Scene scene_;
  std::optional<ElementTable> elements_;
  std::map<std::pair<std::uint32_t, SlotValue>, std::int64_t> value_codes_;
  std::map<SlotValue, std::int64_t> placement_codes_;
  std::vector<std::string> values_, placements_;  // As JSON.
};

std::string node_json(const SearchTree::Node& node, PuzzleData& puzzle) {
  const auto change = [&](const SearchTree::Change& c) {
    return json_array({json_number(c.slot), json_number(puzzle.code(c.slot, c.value))});
  };
  const auto deduction = [](const SearchTree::Deduction& d) {
    return json_array({json_shown(d.text), json_index(d.cause)});
  };
  JsonObject json;
  json.raw("parent", json_index(node.parent)).text("choice", printable(node.choice));
  json.list("changes", node.changes, change).list("deductions", node.deductions, deduction);
  json.number("more", node.more_deductions).raw("deadEnd", json_index(node.dead_end));
  json.boolean("isSolution", node.is_solution);
  json.number("nodes", node.nodes).number("solutions", node.solutions);
  json.boolean("cutOff", node.cut_off).boolean("partial", node.partial);
  json.list("chosen", node.chosen_options, json_number);
  json.list("covered", node.covered_items, json_number);
  json.list("removed", node.removed_options, json_number);
  return json.raw("branchItem", json_index(node.branch_item)).str();
}

// Per node, how its picture differs from its parent's.
std::vector<std::string> tree_switches(const Model& model, const SearchTree& tree,
                                       ElementTable& table) {
  struct Step {
    std::size_t node;
    std::vector<SearchTree::Change> undo;
    ElementTable::Picture switches;
  };
  std::vector<Step> path;
  std::vector<std::string> all;
  Assignment position(model.slot_count(), kOpen);
  ElementTable::Picture picture = table.blank();
  for (const SearchTree::Node& node : tree.nodes) {
    for (; !path.empty() && path.back().node != node.parent; path.pop_back()) {
      for (auto& undo = path.back().undo; !undo.empty(); undo.pop_back())
        position[undo.back().slot] = undo.back().value;
      picture = ElementTable::switches(picture, path.back().switches);
    }
    Step& step = path.emplace_back(Step{all.size()});
    std::vector<SlotId> fresh;
    for (const auto& [slot, value] : node.changes) {
      step.undo.push_back({slot, std::exchange(position[slot], value)});
      if (node.parent.valid()) fresh.push_back(slot);
    }
    const ElementTable::Picture before = std::exchange(picture, table.picture(position, fresh));
    step.switches = ElementTable::switches(before, picture);
    all.push_back(ElementTable::json(step.switches));
  }
  return all;
}

}  // namespace

std::string puzzle_page(const Model& model, const Part& givens) {
  constexpr double kMostZoom = 1.8;  // A cell is then 19 mm wide.
  SvgCanvas canvas;
  const Vec margin{kSvgMargin, kSvgMargin},
      size = draw_unsolved(canvas, margin, model, givens) + margin;
  return filled_page("puzzle.html", page_title(model),
                     {{"picture", canvas.finish(size, page_title(model), "The unsolved puzzle")},
                      {"width", fmt::format("{}", svg_pixels(size.x * kMostZoom))}});
}

std::string atlas_page(const Model& model, std::span<const Assignment> solutions,
                       std::string_view count_line, Format format) {
  PuzzleData puzzle(model, format);
  JsonObject data;
  // As text, a solution takes a few bytes a slot, here and in the browser.
  data.list("solutions", solutions, [&](const Assignment& solution) {
    const auto code = [&](std::size_t i) {
      return json_number(puzzle.code(SlotId(i), solution[i]));
    };
    return '"' + elided(solution.size(), SIZE_MAX, code, " ") + '"';
  });
  if (ElementTable* table = puzzle.elements()) {
    data.list("switches", solutions, [&](const Assignment& solution) {
      return ElementTable::json(ElementTable::switches(table->blank(), table->picture(solution)));
    });
  }
  const ShowLines shows(model);
  data.list(
      "shown", solutions.first(model.shows.empty() ? 0 : solutions.size()),
      [&](const Assignment& solution) { return json_array(shows.lines(solution), json_string); });
  data.raw("puzzle", puzzle.str());
  return scripted_page("atlas.html", model, count_line, data);
}

std::string tree_page(const Model& model, const SearchTree& tree, Format format) {
  PuzzleData puzzle(model, format);
  JsonObject data;
  data.list("nodes", tree.nodes, [&](const auto& node) { return node_json(node, puzzle); });
  if (ElementTable* table = puzzle.elements())
    data.raw("switches", json_array(tree_switches(model, tree, *table)));
  data.list("causes", tree.causes, json_shown).list("items", tree.items, json_shown);
  data.list("options", tree.options, [](const SearchTree::Option& o) {
    return JsonObject().text("name", printable(o.name)).list("items", o.items, json_number).str();
  });
  data.raw("puzzle", puzzle.str());
  return scripted_page("tree.html", model, "Search tree of " + tree.engine + ": " + tree.summary,
                       data);
}

}  // namespace pzl
