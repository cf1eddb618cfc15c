// Fills the pages' templates with their styles, scripts and data. board.js describes the data.
#include <map>
#include <nlohmann/json.hpp>

#include "base/embedded.hpp"
#include "base/unicode.hpp"
#include "dsl/formats/dlx.hpp"
#include "engine/model/names.hpp"
#include "show/pages/markup.hpp"
#include "show/pages/pages.hpp"
#include "show/pages/scene.hpp"

namespace pzl {

std::span<const EmbeddedFile> page_files();

namespace {

using PageJson = nlohmann::json;

template <class Range, class Convert>
PageJson json_list(const Range& entries, Convert convert) {
  PageJson list = PageJson::array();
  for (const auto& entry : entries) list.push_back(convert(entry));
  return list;
}

PageJson json_vec(Vec point) {
  const auto rounded = [](double value) { return std::round(value * 1000) / 1000; };
  return {rounded(point.x), rounded(point.y), rounded(point.z)};
}

// -1 for none.
std::int64_t json_index(std::uint32_t index) {
  return index == UINT32_MAX ? -1 : std::int64_t{index};
}

PageJson scene_json(const Scene& scene) {
  const auto tile = [](const Scene::Tile& t) -> PageJson {
    return {{"centre", json_vec(t.centre)},
            {"outline", json_list(t.outline, json_vec)},
            {"sign", t.sign},
            {"region", t.region},
            {"given", t.given}};
  };
  const auto seam = [](const Scene::Seam& s) {
    return PageJson::array({json_vec(s.from), json_vec(s.to), s.a, json_index(s.b)});
  };
  const auto caption = [](const Scene::Caption& c) -> PageJson {
    return {{"at", json_vec(c.at)}, {"text", c.text}};
  };
  const auto face = [](const Scene::Face& f) -> PageJson {
    return {{"corners", json_list(f.corners, json_vec)}, {"normal", json_vec(f.normal)}};
  };
  const auto block = [](const Scene::Block& b) -> PageJson {
    return {{"centre", json_vec(b.centre)},
            {"anchor", json_vec(b.anchor)},
            {"solid", b.solid},
            {"beyond", json_list(b.beyond, json_index)}};
  };
  return {{"size", json_vec(scene.size)},
          {"ballRadius", scene.balls ? kBallRadius : 0},
          {"shaded", scene.shaded},
          {"flavours", scene.flavours},
          {"tiles", json_list(scene.tiles, tile)},
          {"seams", json_list(scene.seams, seam)},
          {"captions", json_list(scene.captions, caption)},
          {"dots", json_list(scene.dots, json_vec)},
          {"solids", json_list(scene.solids, [&](const auto& s) { return json_list(s, face); })},
          {"blocks", json_list(scene.blocks, block)}};
}

// Gives short codes to the values and placements that a page shows, and to no others.
class PuzzleData {
 public:
  PuzzleData(const Model& model, Format format) : model_(model), format_(format) {}

  std::int64_t code(SlotId slot, SlotValue value) {
    if (value >= kOpen) return value == kBare ? -1 : -2;
    if (model_.is_unknown(slot)) {
      const auto [entry, is_new] =
          value_codes_.try_emplace({model_.unknowns[slot], value}, values_.size());
      if (is_new) values_.push_back(printable(slot_value_name(model_, slot, value)));
      return entry->second;
    }
    const auto [entry, is_new] = placement_codes_.try_emplace(value, placements_.size());
    if (is_new) {
      placements_.push_back(
          {{"piece", model_.placements[value].piece.index},
           {"colour", colour_index(model_, PlacementId(value)) % kPalette.size()}});
    }
    return entry->second;
  }

  // After the last code.
  PageJson json() const {
    const Scene scene(model_);
    PageJson pieces = PageJson::array();
    for (std::size_t i = 0; i < scene.pieces.size(); ++i) {
      pieces.push_back({{"key", scene.pieces[i].key},
                        {"name", printable(model_.texts[model_.pieces[i].name])},
                        {"numbered", scene.pieces[i].numbered}});
    }
    const bool has_options = format_ == Format::Dlx;
    const auto variable = [&](const Variable& v) -> PageJson {
      return {{"name", printable(has_options ? lang::dlx_option_line(model_, v.first) : v.name)},
              {"first", v.first.index},
              {"size", v.size},
              {"isList", v.is_list}};
    };
    return {{"scene", scene_json(scene)},
            {"palette", kPalette},
            {"hasValues", model_.has_values()},
            {"hasOptions", has_options},
            {"firstCover", model_.unknowns.size()},
            {"slots", model_.slot_count()},
            {"variables", json_list(model_.variables, variable)},
            {"pieces", pieces},
            {"values", values_},
            {"placements", placements_}};
  }

 private:
  const Model& model_;
  Format format_;
  std::map<std::pair<std::uint32_t, SlotValue>, std::int64_t> value_codes_;
  std::map<SlotValue, std::int64_t> placement_codes_;
  PageJson values_ = PageJson::array(), placements_ = PageJson::array();
};

PageJson node_json(const SearchTree::Node& node, PuzzleData& puzzle) {
  const auto change = [&](const SearchTree::Change& c) {
    return PageJson::array({c.slot.index, puzzle.code(c.slot, c.value)});
  };
  const auto deduction = [](const SearchTree::Deduction& d) {
    return PageJson::array({printable(d.text), json_index(d.cause)});
  };
  return {{"parent", json_index(node.parent)},
          {"choice", printable(node.choice)},
          {"changes", json_list(node.changes, change)},
          {"deductions", json_list(node.deductions, deduction)},
          {"more", node.more_deductions},
          {"deadEnd", json_index(node.dead_end)},
          {"isSolution", node.is_solution},
          {"nodes", node.nodes},
          {"solutions", node.solutions},
          {"cutOff", node.cut_off},
          {"partial", node.partial},
          {"chosen", node.chosen_options},
          {"covered", node.covered_items},
          {"removed", node.removed_options},
          {"branchItem", json_index(node.branch_item)}};
}

// With no "<" in it, nothing can end or change the element that holds it.
std::string script_data(const PageJson& data) {
  std::string safe;
  for (const char c : data.dump()) c == '<' ? safe += "\\u003c" : safe += c;
  return safe;
}

// Replaces each {{name}} by a field or by a file of this folder. It makes one pass, so braces in
// users' text mean nothing.
std::string filled_page(const std::string& name, const Model& model, std::string_view summary,
                        const PageJson& data) {
  std::map<std::string, std::string, std::less<>> parts;
  for (const EmbeddedFile& file : page_files()) {
    parts.emplace(file.path.substr(file.path.rfind('/') + 1), file.text);
  }
  parts["title"] = markup_text(page_title(model));
  parts["summary"] = markup_text(summary);
  parts["data"] = script_data(data);
  std::string page;
  std::string_view rest = parts.at(name);
  for (std::size_t open = rest.find("{{"); open != rest.npos; open = rest.find("{{")) {
    const std::size_t close = rest.find("}}", open);
    page += rest.substr(0, open);
    page += parts.at(std::string(rest.substr(open + 2, close - open - 2)));
    rest.remove_prefix(close + 2);
  }
  return page += rest;
}

}  // namespace

std::string atlas_page(const Model& model, std::span<const Assignment> solutions,
                       std::string_view count_line, Format format) {
  PuzzleData puzzle(model, format);
  PageJson data;
  // As text, a solution takes a few bytes a slot, here and in the browser.
  data["solutions"] = json_list(solutions, [&](const Assignment& solution) {
    std::string codes;
    for (std::size_t slot = 0; slot < solution.size(); ++slot) {
      if (slot > 0) codes += ' ';
      codes += std::to_string(puzzle.code(SlotId(slot), solution[slot]));
    }
    return codes;
  });
  data["puzzle"] = puzzle.json();
  return filled_page("atlas.html", model, count_line, data);
}

std::string tree_page(const Model& model, const SearchTree& tree, Format format) {
  PuzzleData puzzle(model, format);
  PageJson data;
  data["nodes"] = json_list(tree.nodes, [&](const auto& node) { return node_json(node, puzzle); });
  data["causes"] = json_list(tree.causes, printable);
  data["items"] = json_list(tree.items, printable);
  data["options"] = json_list(tree.options, [](const SearchTree::Option& option) -> PageJson {
    return {{"name", printable(option.name)}, {"items", option.items}};
  });
  data["puzzle"] = puzzle.json();
  return filled_page("tree.html", model, "Search tree of " + tree.engine + ": " + tree.summary,
                     data);
}

}  // namespace pzl
