// The steps of a path, and a person's entries, as sentences and as JSON. Sentences are raw.
#pragma once

#include <string>
#include <vector>

#include "dsl/formats/formats.hpp"
#include "engine/explain/hint/path.hpp"
#include "engine/explain/hint/wrong_position.hpp"

namespace pzl {

// The puzzle must outlive it.
class StepWords {
 public:
  // The path starts from `entries`.
  StepWords(const Puzzle& puzzle, const Part& entries);

  // Each step must be taken, in order, before it is put into words.
  void take(const PathStep& step);

  // "cell(3, 1) holds 5", "link(A, B) is drawn", "cell(0, 0) cannot hold 2 or 7".
  std::string sentence(const PathStep& step) const;
  std::string sentence(const PositionEntry& entry) const;
  // A whole line.
  std::string json(const PathStep& step) const;
  std::string json(const PositionEntry& entry) const;

  // Per cell, the piece that a given or an entry names.
  const std::vector<PieceId>& owners() const { return owners_; }
  const Citations& citations() const { return citations_; }

 private:
  void note(Choice choice);
  std::string holding(SlotId unknown, const std::string& value) const;
  std::string lacking(SlotId unknown, const std::vector<SlotValue>& values) const;
  std::string covering(const std::string& piece, std::span<const CellId> cells) const;
  std::string uncovering(const PathStep& step) const;
  // Those that can no longer cover the step's cell at all; "" if it can no longer stay bare.
  std::vector<std::string> pieces_lost(const PathStep& step) const;

  const Model& model_;
  bool has_options_;
  Citations citations_;
  std::vector<std::vector<PlacementId>> covering_;  // Per cell.
  std::vector<bool> is_gone_;                       // Per placement.
  std::vector<PieceId> owners_;
};

}  // namespace pzl
