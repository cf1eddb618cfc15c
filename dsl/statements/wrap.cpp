#include <fmt/core.h>

#include "base/mapped.hpp"
#include "dsl/fault.hpp"
#include "dsl/statements/statements.hpp"
#include "dsl/values/cells.hpp"
#include "engine/model/names.hpp"

namespace pzl::lang {
namespace {

void check_wrap_step(Session& session, Point step) {
  const Model& model = session.model;
  if (step == Point{}) {
    fail("a wrap needs a direction, and this step stays where it is",
         "`wrap [10, 0]` joins the left and right sides of a board that is 10 wide");
  }
  if (!model.lattice.is_shift(step)) {
    fail(fmt::format("the step {} is no shift of the {} lattice", point_name(model, step),
                     model.lattice.name()),
         "a shift takes every cell to a cell of the same flavour");
  }
}

void check_wrapped_cells(const Model& model, const Region& region) {
  const auto name = [&](CellId cell) { return point_name(model, model.cells[cell].at); };
  if (const auto merged = region.merged_cells()) {
    fail(fmt::format("this makes the board's cells {} and {} one", name((*merged)[0]),
                     name((*merged)[1])),
         "a step must reach past the board, and so must every sum of the steps");
  }
  for (CellId cell(0); cell < model.cells.size(); ++cell.index) {
    if (!std::ranges::binary_search(region.neighbours(cell), cell)) continue;
    fail(fmt::format("this makes the cell {} its own neighbour", name(cell)),
         "a board that is one cell thick cannot wrap round that way");
  }
}

}  // namespace

void declare_wrap(Evaluator& evaluator, const Syntax& statement) {
  Session& session = evaluator.session;
  Model& model = session.model;
  if (!session.board) {
    if (session.puzzle_uncertain) fail_quietly();
    fail("`wrap` needs the board, and none has been declared yet",
         "put the `wrap` lines just after the `board` line");
  }
  const Value written = evaluator.evaluate(statement[0]);
  BoardFacts& board = *session.board;
  if (board.first_use.file.valid()) {
    fail_at(statement.span, "`wrap` must come before any use of the board",
            "put the `wrap` lines just after the `board` line",
            {board.first_use, "the board is used here"});
  }
  session.here = statement[0].span;
  const Point step = position_of(session, written, model.lattice.axes());
  check_wrap_step(session, step);
  if (board.region.are_one(step, {})) return;

  session.budget.work(32 * model.cells.size());
  std::vector<Point> wraps = model.wraps;
  wraps.push_back(step);
  Region wrapped(model.lattice, mapped(model.cells, &Cell::at), wraps);
  check_wrapped_cells(model, wrapped);
  model.wraps = std::move(wraps);
  board.region = std::move(wrapped);
}

}  // namespace pzl::lang
