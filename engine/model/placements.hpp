// Lays a piece wherever it fits.
#pragma once

#include <functional>
#include <set>

#include "engine/model/model.hpp"

namespace pzl {

// Goes through one piece's orientations, which must be asked for in order.
class PieceLayer {
 public:
  // The placement's `first_cell` is not set. It may throw to end the work.
  using Visit = std::function<void(Placement, std::span<const CellId>)>;

  // Makes the piece's `seam_shapes` afresh. `board` is the model's region.
  PieceLayer(Model& model, PieceId piece, const Region& board, const Stop& stop);

  // Visits the placements that no other orientation has, by first cell. Their cells ascend.
  void lay(std::uint32_t orientation, const Visit& visit);

 private:
  // Ascending cells, each with the value that is put on it.
  using Cover = std::vector<std::pair<CellId, std::uint32_t>>;

  bool crosses_seam(const Shape& shape, std::span<const CellId> cells) const;
  Shape as_it_lies(const Cover& cover) const;
  std::uint32_t seam_shape_for(const Shape& orientation, const Cover& cover);

  const Model& model_;
  const PieceId id_;
  Piece& piece_;
  const Region& board_;
  const Stop& stop_;
  std::set<Cover> across_seams_;
  std::map<std::vector<std::uint32_t>, std::uint32_t> seam_shapes_;  // By their puts.
};

// Appends a placement that a PieceLayer gave.
void add_placement(Model& model, Placement placement, std::span<const CellId> cells);

}  // namespace pzl
