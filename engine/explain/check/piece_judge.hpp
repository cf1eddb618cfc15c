// Finds the placements that an answer's areas stand for, and checks shape, turning and copies.
#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/stop.hpp"
#include "engine/explain/check/answer.hpp"

namespace pzl {

// Built once for many answers. All that it is given must outlive it.
class PieceJudge {
 public:
  PieceJudge(const Model& model, const Citations& citations, const Stop& stop);

  // The position already has the answer's values.
  void lay(const std::vector<Answer::Area>& areas, Position& position) const;

 private:
  class Laying;

  const Model& model_;
  const Citations& citations_;
  const Stop& stop_;
  std::vector<std::vector<PlacementId>> covering_;  // Per cell.
  std::unordered_map<std::string_view, PieceId> pieces_by_name_;
};

}  // namespace pzl
