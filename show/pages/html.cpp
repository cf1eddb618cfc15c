// The unsolved page, the atlas and the search tree.
#include <fmt/core.h>

#include <utility>

#include "base/json.hpp"
#include "base/unicode.hpp"
#include "show/pages/markup.hpp"
#include "show/pages/pages.hpp"
#include "show/pages/puzzle_data.hpp"
#include "show/pages/svg.hpp"
#include "show/pages/templates.hpp"
#include "show/show_lines.hpp"

namespace pzl {

namespace {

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
