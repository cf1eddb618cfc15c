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
  const auto position = [&](CellId cell) { return model.cells[cell].at; };
  const Region area(model.lattice, mapped(cells, position), model.wraps);
  bool fits = false;
  for (const Shape& shape : orientations(model.lattice, without_puts(piece.shape), turning))
    area.for_each_fit(shape, [&](std::span<const CellId>) { fits = true; });
  return fits;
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
