#include <algorithm>

#include "dsl/fault.hpp"
#include "dsl/limits.hpp"
#include "dsl/statements/statements.hpp"
#include "engine/model/placements.hpp"

namespace pzl::lang {
namespace {

constexpr std::uint64_t kPlacementBytes = 16;

void check_placements(std::size_t count) {
  if (count > limits::kPlacements) refuse_over("the puzzle", limits::kPlacements, "placement");
}

std::uint64_t seam_shape_bytes(const Piece& piece) {
  constexpr std::uint64_t kPerCell = 40;
  return kPerCell * (piece.shape.size() + 2) * piece.seam_shapes.size();
}

// Calls `visit` with each placement, whose `first_cell` is not set, and its cells.
template <class Visit>
void for_each_placement(Session& session, Visit visit) {
  Model& model = session.model;
  const Region& board = session.need_board().region;
  for (PieceId id(0); id < model.pieces.size(); ++id.index) {
    const Piece& piece = model.pieces[id];
    session.here = piece.span;
    PieceLayer layer(model, id, board, session.budget.stop());
    for (std::uint32_t orientation = 0; orientation < piece.orientations.size(); ++orientation) {
      // Where there are seams, each cell of each fit is looked up, and kept for a while.
      session.budget.work(4 * model.cells.size() * (board.wraps() ? piece.shape.size() : 1));
      layer.lay(orientation, [&](Placement placement, std::span<const CellId> cells) {
        session.budget.work(1 + cells.size() / 4);
        if (placement.seam_shape != 0) session.budget.foresee(seam_shape_bytes(piece));
        visit(placement, cells);
      });
    }
  }
}

// How many of the board's cells lie unbroken to the left of a cell, and how many to its right.
struct Slack {
  std::int64_t left = 0, right = 0;
};

std::vector<Slack> slack_of_cells(const std::vector<Cell>& cells) {
  std::vector<Slack> slack(cells.size());
  const auto joins_next = [&](std::size_t i) {
    return cells[i].at + Point{1, 0, 0} == cells[i + 1].at;
  };
  for (std::size_t i = 1; i < cells.size(); ++i) {
    if (joins_next(i - 1)) slack[i].left = slack[i - 1].left + 1;
  }
  for (std::size_t i = cells.size() - 1; i-- > 0;) {
    if (joins_next(i)) slack[i].right = slack[i + 1].right + 1;
  }
  return slack;
}

// The placements that a shape reaches by sliding along x, once its first cell is laid on `anchor`.
std::int64_t sliding_placements(Session& session, const std::vector<Slack>& slack,
                                const Shape& shape, std::size_t anchor) {
  const Lattice& lattice = session.model.lattice;
  const Point shift = session.model.cells[anchor].at - shape[0].at;
  Slack least = slack[anchor];
  for (const ShapeCell& cell : shape) {
    session.budget.work(2);
    const CellId covered = session.need_board().region.find(cell.at + shift);
    if (!covered.valid()) return 0;
    least = {std::min(least.left, slack[covered].left),
             std::min(least.right, slack[covered].right)};
  }
  const std::int64_t positions = least.left + least.right + 1;
  if (lattice.is_shift({1, 0, 0})) return lattice.is_shift(shift) ? positions : 0;
  const bool alternate = lattice.is_shift({2, 0, 0}) &&
                         (lattice.is_shift(shift) || lattice.is_shift(shift + Point{1, 0, 0}));
  return alternate ? positions / 2 : 0;
}

// Refuses most puzzles that are past the limit in a small part of the time that counting takes,
// by sliding each shape from the middle of each long row. Without seams, that never counts too
// many.
void refuse_if_plainly_too_many(Session& session) {
  constexpr std::int64_t kLeastSlack = 8;
  const std::vector<Slack> slack = slack_of_cells(session.model.cells);
  std::vector<std::size_t> middles;
  for (std::size_t i = 0; i < slack.size(); ++i) {
    if (slack[i].left == 0 && slack[i].right >= 2 * kLeastSlack)
      middles.push_back(i + slack[i].right / 2);
  }
  std::size_t placements = 0;
  for (const Piece& piece : session.model.pieces) {
    session.here = piece.span;
    for (const Shape& shape : piece.orientations) {
      for (const std::size_t middle : middles)
        placements += sliding_placements(session, slack, shape, middle);
      check_placements(placements);
    }
  }
}

// Counts the placements without storing them, and makes room for just that many.
void make_room(Session& session) {
  std::size_t placements = 0, cells = 0;
  for_each_placement(session, [&](Placement, std::span<const CellId> covered) {
    check_placements(++placements);
    cells += covered.size();
  });
  session.budget.hold(kPlacementBytes * placements + 4 * cells);
  session.model.placements.reserve(placements);
  session.model.placement_cells.reserve(cells);
}

}  // namespace

void place_pieces(Session& session) {
  Model& model = session.model;
  std::uint64_t most_cells = 0;
  for (const Piece& piece : model.pieces) {
    most_cells += piece.orientations.size() * piece.shape.size() * model.cells.size();
  }
  // Most puzzles are plainly far below every limit, and need no count.
  if (most_cells > limits::kPlacements) {
    if (model.wraps.empty()) refuse_if_plainly_too_many(session);
    make_room(session);
  }
  for_each_placement(session, std::bind_front(add_placement, std::ref(model)));
  for (const Piece& piece : model.pieces) session.budget.hold(seam_shape_bytes(piece));
}

}  // namespace pzl::lang
