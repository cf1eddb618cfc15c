// Choices in the puzzle's own terms: positions, names and values, never the model's indices.
#pragma once

#include <unordered_map>

#include "verbs/long_run/record.hpp"

namespace pzl {

// The model must outlive it.
class ChoiceRecords {
 public:
  explicit ChoiceRecords(const Model& model);

  std::string write(const Choice& choice) const;
  // Throws BadJson.
  Choice read(const JsonTree& record) const;

 private:
  std::string position(CellId cell) const;
  JsonObject placement(PlacementId id) const;
  CellId read_cell(const JsonTree& record) const;
  SlotId read_pair(const PairSlots& pairs, const JsonTree& ends) const;
  SlotId read_unknown(const JsonTree& record) const;
  SlotValue read_value(SlotId unknown, const std::string& name) const;
  SlotValue read_cover(CellId cell, const JsonTree& record) const;

  const Model& model_;
  std::unordered_map<Point, CellId, PointHash> cells_;
  std::vector<std::vector<PlacementId>> covering_;
};

}  // namespace pzl
