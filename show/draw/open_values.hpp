// What some nodes come to in a position whose slots may be open.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/model/model.hpp"

namespace pzl {

class OpenValues {
 public:
  // `nodes` are a cone of the graph, and must outlive it.
  OpenValues(const Model& model, std::span<const NodeId> nodes, const Assignment& position);

  // Nothing if the node reads an open slot.
  const std::optional<Integer>& of(NodeId node) const;

 private:
  std::span<const NodeId> nodes_;
  std::vector<std::optional<Integer>> values_;
};

}  // namespace pzl
