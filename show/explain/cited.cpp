#include "show/explain/cited.hpp"

#include <unordered_set>

#include "base/lists.hpp"
#include "engine/model/drawing.hpp"
#include "engine/model/edges.hpp"
#include "engine/reasons/givens.hpp"

namespace pzl {
namespace {

Cited cited_by_rule(const Model& model, RuleId rule) {
  const Graph& graph = model.graph;
  std::vector<SlotId> slots;
  Cited named;
  std::unordered_set<std::uint32_t> seen;
  for (std::vector<NodeId> left{model.rules[rule].holds}; !left.empty();) {
    const NodeId node = left.back();
    left.pop_back();
    if (!seen.insert(node).second) continue;
    if (is_leaf(graph.op(node))) {
      slots.push_back(leaf_slot(model, node));
    } else if (graph.op(node) == Op::Reach) {
      const Edges edges(graph, node);
      named.points.push_back(model.cells[edges.start()].at);
      if (edges.counted().size() == 1) named.points.push_back(model.cells[edges.counted()[0]].at);
    } else {
      left.insert(left.end(), graph.operands(node).begin(), graph.operands(node).end());
    }
  }
  sort_unique(named.points);
  if (named.points.size() > std::max<std::size_t>(4, model.cells.size() / 2)) named.points.clear();
  if (const Clue* clue = clue_of(model, rule)) {
    const std::vector<Drawing::Mark>& marks = drawing_of(model).marks;
    const auto mark = std::ranges::find(marks, clue->at, &Drawing::Mark::at);
    if (mark != marks.end()) (mark->between ? named.between : named.points).push_back(clue->at);
  }
  named.add(cited_slots(model, slots));
  return named;
}

}  // namespace

Cited cited_slots(const Model& model, std::span<const SlotId> slots) {
  constexpr std::size_t kFew = 4;
  Cited cited;
  for (const SlotId slot : slots) {
    if (!model.is_unknown(slot)) {
      cited.points.push_back(model.cells[model.covered_cell(slot)].at);
    } else if (model.is_cell_value(slot)) {
      cited.points.push_back(model.cells[slot].at);
    } else if (!model.is_helper(slot)) {
      cited.slots.push_back(slot);
    }
  }
  sort_unique(cited.points);
  sort_unique(cited.slots);
  const std::size_t others = model.unknowns.size() - (model.has_values() ? model.cells.size() : 0);
  const auto is_most = [&](const PairSlots& pairs) {
    const std::size_t read = filtered(cited.slots, [&](SlotId s) { return pairs.holds(s); }).size();
    return read > std::max(kFew, pairs.ends.size() / 2);
  };
  if (cited.points.size() > std::max(kFew, model.cells.size() / 2)) cited.points.clear();
  if (cited.slots.size() > std::max(kFew, others / 2) || is_most(model.links) ||
      is_most(model.joins)) {
    cited.slots.clear();
  }
  return cited;
}

Cited cited_by(const Model& model, Reason reason, const Assignment& position) {
  switch (reason.kind) {
    case Reason::Kind::Rule:
      return cited_by_rule(model, RuleId(reason.index));
    case Reason::Kind::Tile:
      return cited_slots(model, indices_where<SlotId>(model.cells.size(), [&](SlotId cell) {
                           return position[cell] == reason.index;
                         }));
    case Reason::Kind::Cover:
    case Reason::Kind::Put:
      return {{model.cells[reason.index].at}};
    case Reason::Kind::Value:
      return cited_slots(model, {{SlotId(reason.index)}});
    case Reason::Kind::Copies:
      break;
  }
  return {};
}

}  // namespace pzl
