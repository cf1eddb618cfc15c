#include <fmt/core.h>

#include <algorithm>

#include "base/mapped.hpp"
#include "engine/explain/check/areas.hpp"
#include "engine/model/names.hpp"
#include "engine/reasons/turning.hpp"
#include "engine/reasons/words.hpp"

namespace pzl {
namespace {

bool has_outline(const Model& model, const Piece& piece, Turning turning,
                 std::span<const CellId> cells) {
  Shape outline = mapped(cells, [&](CellId cell) { return ShapeCell{model.cells[cell].at}; });
  return std::ranges::binary_search(orientations(model.lattice, without_puts(piece.shape), turning),
                                    normalised(model.lattice, std::move(outline)));
}

}  // namespace

Misfit misfit(const Model& model, PieceId id, std::span<const CellId> cells, bool one_copy) {
  const Piece& piece = model.pieces[id];
  const std::string& name = piece_name(model, id);
  const std::string where = cells_in_prose(model, cells);
  if (cells.size() % piece.shape.size() != 0 || (one_copy && cells.size() > piece.shape.size())) {
    return {"shape",
            fmt::format("it has {}, but lies on {}: {}",
                        counted(piece.shape.size(), "cell", plain_digits), cells.size(), where)};
  }
  if (cells.size() > piece.shape.size()) {
    return {"shape", fmt::format("{} cannot be cut into {} copies of {}", where,
                                 turning_word(piece.turning), name)};
  }
  if (has_outline(model, piece, piece.turning, cells)) {
    return {"shape", fmt::format("it has the right shape, but may not lie on {}", where)};
  }
  for (const Turning freer : freer_turnings(piece.turning)) {
    if (!has_outline(model, piece, freer, cells)) continue;
    return {"turning", fmt::format("it is {}, but on {} it is {}", turning_word(piece.turning),
                                   where, freedom_words(model, freer))};
  }
  return {"shape", fmt::format("it has the wrong shape on {}", where)};
}

}  // namespace pzl
