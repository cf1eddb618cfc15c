#include "show/draw/open_values.hpp"

#include <algorithm>

#include "engine/model/meaning.hpp"

namespace pzl {

OpenValues::OpenValues(const Model& model, std::span<const NodeId> nodes,
                       const Assignment& position)
    : nodes_(nodes), values_(nodes.size()) {
  const Graph& graph = model.graph;
  std::vector<Integer> operands;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const NodeId node = nodes[i];
    if (is_leaf(graph.op(node))) {
      const SlotValue value = position[leaf_slot(model, node)];
      if (value != kOpen) values_[i] = leaf_value(model, node, value);
      continue;
    }
    operands.clear();
    for (const NodeId operand : graph.operands(node)) {
      if (const std::optional<Integer>& value = of(operand)) operands.push_back(*value);
    }
    if (operands.size() == graph.operands(node).size())
      values_[i] = meaning(graph.op(node), operands, graph.data(node));
  }
}

const std::optional<Integer>& OpenValues::of(NodeId node) const {
  return values_[std::ranges::lower_bound(nodes_, node) - nodes_.begin()];
}

}  // namespace pzl
