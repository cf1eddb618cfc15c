#include "engine/reasons/link_words.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/model/edges.hpp"
#include "engine/model/names.hpp"
#include "engine/reasons/words.hpp"

namespace pzl {
namespace {

constexpr std::size_t kMostListed = 9;
// Seeing that a cell has no further link takes a pass over them all, for each sum that is worded.
constexpr std::size_t kMostLinksPassed = 20'000;

// The other side, if the node says that it equals this number.
NodeId side_equal_to(const Graph& graph, NodeId node, int number) {
  if (graph.op(node) != Op::Equal) return {};
  const std::span<const NodeId> sides = graph.operands(node);
  return graph.is_constant(sides[1]) && graph.low(sides[1]) == number ? sides[0] : NodeId();
}

SlotId slot_among(const Model& model, const PairSlots& pairs, NodeId node) {
  if (!node.valid() || model.graph.op(node) != Op::Unknown) return {};
  return pairs.holds(leaf_slot(model, node)) ? leaf_slot(model, node) : SlotId();
}

std::size_t links_among(const PairSlots& links, const std::vector<CellId>& cells) {
  const auto first_end = [](const PairSlots::Ends& ends) { return ends[0]; };
  std::size_t count = 0;
  for (const CellId cell : cells) {
    auto link = std::ranges::lower_bound(links.ends, cell, {}, first_end);
    for (; link != links.ends.end() && (*link)[0] == cell; ++link)
      count += std::ranges::binary_search(cells, (*link)[1]) ? 1 : 0;
  }
  return count;
}

}  // namespace

std::string cell_list_text(const Model& model, std::span<const CellId> cells) {
  const auto name = [&](std::size_t i) { return cell_name(model, cells[i]); };
  return '[' + elided(cells.size(), kMostListed, name) + ']';
}

CellId LinkSet::hub(const Model& model) const {
  const PairSlots& links = model.links;
  if (slots.size() < 2 || links.ends.size() > kMostLinksPassed) return {};
  for (const CellId cell : links.ends_of(slots[0])) {
    const auto touches = [&](const PairSlots::Ends& ends) {
      return ends[0] == cell || ends[1] == cell;
    };
    if (std::ranges::all_of(slots, [&](SlotId slot) { return touches(links.ends_of(slot)); }) &&
        std::ranges::count_if(links.ends, touches) == std::ssize(slots))
      return cell;
  }
  return {};
}

std::string LinkSet::name(const Model& model) const {
  if (slots.size() == model.links.ends.size()) return "links";
  if (const CellId cell = hub(model); cell.valid())
    return fmt::format("touching({})", cell_name(model, cell));
  std::vector<CellId> cells;
  for (const SlotId slot : slots) {
    for (const CellId end : model.links.ends_of(slot)) cells.push_back(end);
  }
  sort_unique(cells);
  if (slots.size() < 3 || links_among(model.links, cells) != slots.size()) return "";
  return fmt::format("among({})", cell_list_text(model, cells));
}

std::optional<LinkSet> link_set(const Model& model, std::span<const NodeId> nodes) {
  const Graph& graph = model.graph;
  if (nodes.size() < 2) return std::nullopt;
  LinkSet links{.by_value = graph.op(nodes[0]) != Op::Not};
  for (NodeId node : nodes) {
    if (!links.by_value)
      node =
          graph.op(node) == Op::Not ? side_equal_to(graph, graph.operands(node)[0], 0) : NodeId();
    if (!links.slots.emplace_back(slot_among(model, model.links, node)).valid())
      return std::nullopt;
  }
  sort_unique(links.slots);
  return links.slots.size() == nodes.size() ? std::optional(links) : std::nullopt;
}

std::optional<LinkSet> link_sum(const Model& model, std::span<const NodeId> terms,
                                std::span<const Integer> weights) {
  if (std::ranges::count(weights.first(terms.size()), Integer(1)) < std::ssize(terms))
    return std::nullopt;
  return link_set(model, terms);
}

std::string network_text(const Model& model, NodeId node) {
  const Edges edges(model.graph, node);
  LinkSet links;
  for (std::size_t edge = 0; edge < edges.size(); ++edge) {
    const auto [a, b] = edges.ends(edge);
    if (!links.slots.emplace_back(model.links.find(CellId(a), CellId(b))).valid())
      return list_text(model, edges.truths());
  }
  if (std::string name = links.name(model); !name.empty()) return name;
  const auto name = [&](std::size_t i) { return slot_name(model, links.slots[i]); };
  return '[' + elided(links.slots.size(), 4, name) + ']';
}

NodeId loop_network(const Model& model, NodeId node) {
  const Spelling* spelling = model.graph.op(node) == Op::And ? spelling_of(model, node) : nullptr;
  return spelling ? spelling->parts[0] : NodeId();
}

RegionShare region_share(const Model& model, NodeId reach) {
  const Edges edges(model.graph, reach);
  return {CellId(edges.start()),
          mapped(edges.counted(), [](std::uint32_t vertex) { return CellId(vertex); })};
}

std::optional<PairSlots::Ends> together_cells(const Model& model, NodeId node) {
  const NodeId side = side_equal_to(model.graph, node, 1);
  if (const SlotId join = slot_among(model, model.joins, side); join.valid())
    return model.joins.ends_of(join);
  if (!side.valid() || model.graph.op(side) != Op::Reach) return std::nullopt;
  const RegionShare share = region_share(model, side);
  if (share.counted.size() != 1) return std::nullopt;
  return PairSlots::Ends{share.cell, share.counted[0]};
}

std::string border_name(const Model& model, SlotId join) {
  return "border between " + cells_in_prose(model, model.joins.ends_of(join));
}

}  // namespace pzl
