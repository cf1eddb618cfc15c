#include "engine/reasons/known_values.hpp"

#include <algorithm>
#include <map>

#include "base/lists.hpp"
#include "base/mapped.hpp"

namespace pzl {

KnownValues::KnownValues(const Model& model, const Assignment& position, const Stop& stop)
    : narrowed_(model.graph) {
  images_.reserve(model.graph.size());
  for (std::size_t node = 0; node < model.graph.size(); ++node) {
    stop.throw_if_requested();
    images_.push_back(narrow(model, NodeId(node), position));
  }
}

NodeId KnownValues::narrow(const Model& model, NodeId node, const Assignment& position) {
  const Graph& graph = model.graph;
  if (is_leaf(graph.op(node))) {
    const SlotId slot = leaf_slot(model, node);
    if (slot >= position.size() || position[slot] == kOpen) return node;
    return narrowed_.constant(leaf_value(model, node, position[slot]), graph.sort(node));
  }
  const std::span<const NodeId> before = graph.operands(node);
  std::vector<NodeId> after = mapped(before, [&](NodeId operand) { return images_[operand]; });
  if (std::ranges::equal(before, after)) return node;
  if (!edge_fault(model, *this, node).empty()) return narrowed_.truth(false);
  const std::span<const Integer> data = graph.data(node);
  return narrowed_.make(graph.op(node), std::move(after), {data.begin(), data.end()});
}

std::vector<std::vector<NodeId>> KnownValues::repeats(std::span<const NodeId> nodes) const {
  std::map<Integer, std::vector<NodeId>> by_value;
  for (const NodeId node : nodes) {
    if (is_known(node)) by_value[low(node)].push_back(node);
  }
  std::vector<std::vector<NodeId>> repeated;
  for (auto& entry : by_value) {
    if (entry.second.size() > 1) repeated.push_back(std::move(entry.second));
  }
  return repeated;
}

std::vector<SlotId> slots_read(const Model& model, std::span<const NodeId> roots) {
  std::vector<SlotId> slots;
  for (const NodeId node : model.graph.cone(roots)) {
    if (is_leaf(model.graph.op(node))) slots.push_back(leaf_slot(model, node));
  }
  sort_unique(slots);
  return slots;
}

}  // namespace pzl
