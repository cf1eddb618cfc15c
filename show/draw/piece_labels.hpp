// How pieces and their copies are told apart, in text and in pictures.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "engine/model/model.hpp"

namespace pzl {

inline constexpr char kCopySign = '#';  // "D#2" is the second copy of D.

struct PieceLabel {
  std::string key;  // The name if that is plain and short, or else a letter for it.
  std::uint32_t width = 0;
  bool in_one_outline = true;  // Wherever it lies.
  bool numbered = false;       // Its copies are, since outlines cannot tell them apart.
};

// The first letter as a capital; empty if it is not one of A to Z.
std::string initial_of(const std::string& name);

// Per cell, the cells that an outline can join it to. Each pair is listed at least one way round.
using Joinable = std::vector<std::vector<std::uint32_t>>;

// `whole_layers` promises that all shifts of a shape are joined alike.
std::vector<PieceLabel> piece_labels(const Model& model, std::size_t widest,
                                     const Joinable& joinable, bool whole_layers);

// With any copy's number.
std::uint32_t widest_piece_label(const Model& model, const std::vector<PieceLabel>& pieces);
// "L: lozenge\n" for each key that is not its piece's name.
std::string piece_legend(const Model& model, const std::vector<PieceLabel>& pieces);

// Labels the placements of one drawing, numbering copies from 1 as they are first met.
class CopyLabels {
 public:
  CopyLabels(const Model& model, const std::vector<PieceLabel>& pieces)
      : model_(model), pieces_(pieces) {}
  std::string of(PlacementId placement);

 private:
  const Model& model_;
  const std::vector<PieceLabel>& pieces_;
  std::unordered_map<std::uint32_t, std::uint32_t> numbers_, used_;
};

// Each piece has its own colour. The copies of a lone piece are coloured by orientation.
std::uint32_t colour_index(const Model& model, PlacementId placement);

}  // namespace pzl
