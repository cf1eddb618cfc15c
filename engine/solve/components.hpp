// Splits a model into components that share no rule, so that their counts can be multiplied.
#pragma once

#include <vector>

#include "base/stop.hpp"
#include "engine/model/model.hpp"

namespace pzl {

class Components {
 public:
  // The model must outlive it. Tiles and pieces keep the whole board in one component.
  Components(const Model& model, const Stop& stop);

  std::size_t size() const { return groups_.size(); }
  const std::vector<SlotId>& slots_of(std::size_t component) const {
    return groups_[component].slots;
  }
  // The count of a component that is too small to be worth compiling.
  std::optional<Integer> count_directly(std::size_t component);
  Model model_of(std::size_t component) const;

 private:
  struct Group {
    std::vector<SlotId> slots;
    std::vector<NodeId> rules;
  };

  bool holds_board(const Group& group) const;

  const Model& model_;
  std::vector<Group> groups_;
  Assignment scratch_;
};

// The product, in near-linear time however long it grows.
Integer product_of(std::span<const Integer> factors);

}  // namespace pzl
