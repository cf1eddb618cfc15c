// A recorded search as a page to step through.
#include <cmath>
#include <utility>

#include "base/mapped.hpp"
#include "show/explain/cited.hpp"
#include "show/explain/phrases.hpp"
#include "show/pages/cause_table.hpp"
#include "show/pages/pages.hpp"
#include "show/pages/puzzle_data.hpp"
#include "show/pages/templates.hpp"

namespace pzl {
namespace {

// `causes` has, for each cause of the tree, its index in the page's table.
std::string node_json(const SearchTree::Node& node, const std::vector<std::size_t>& causes,
                      PuzzleData& puzzle) {
  const auto cause = [&](CauseId id) { return id.valid() ? json_number(causes[id]) : "-1"; };
  const auto change = [&](const SearchTree::Change& c) {
    return json_array({json_number(c.slot), json_number(puzzle.code(c.slot, c.value))});
  };
  const auto deduction = [&](const SearchTree::Deduction& d) {
    return json_array({json_shown(d.text), cause(d.cause)});
  };
  JsonObject json;
  json.raw("parent", json_index(node.parent)).text("choice", printable(node.choice));
  json.list("changes", node.changes, change).list("deductions", node.deductions, deduction);
  json.number("more", node.more_deductions).raw("deadEnd", cause(node.dead_end));
  json.raw("emptiedBy", cause(node.emptied_by));
  json.boolean("isSolution", node.is_solution);
  json.number("nodes", node.nodes).number("solutions", node.solutions);
  if (node.partial && !std::isnan(node.about_nodes)) {
    json.text("about", rounded_number(std::log10(node.about_nodes)));
  }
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

std::string tree_page(const Model& model, const SearchTree& tree, Format format) {
  PuzzleData puzzle(model, format);
  CauseTable causes(model, puzzle.scene());
  const Assignment blank(model.slot_count(), kOpen);
  const std::vector<std::size_t> indices = mapped(tree.causes, [&](const SearchTree::Cause& cause) {
    if (cause.reason.kind != Reason::Kind::Tile) {
      return causes.index(cause.text, cited_by(model, cause.reason, blank));
    }
    return causes.index(cause.text, {}, puzzle.code(SlotId(0), cause.reason.index));
  });
  JsonObject data;
  causes.add_to(data);
  data.number("steps", tree.steps);
  data.list("nodes", tree.nodes,
            [&](const auto& node) { return node_json(node, indices, puzzle); });
  if (ElementTable* table = puzzle.elements())
    data.raw("switches", json_array(tree_switches(model, tree, *table)));
  data.list("items", tree.items, json_shown);
  data.list("options", tree.options, [](const SearchTree::Option& o) {
    return JsonObject().text("name", printable(o.name)).list("items", o.items, json_number).str();
  });
  data.raw("puzzle", puzzle.str());
  return scripted_page("tree.html", model, "Search tree of " + tree.engine + ": " + tree.summary,
                       data);
}

}  // namespace pzl
