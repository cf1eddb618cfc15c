// The built-ins that give the board's own cells.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "dsl/builtins/builtin.hpp"
#include "dsl/fault.hpp"
#include "dsl/values/cells.hpp"
#include "dsl/values/coerce.hpp"

namespace pzl::lang {
namespace {

constexpr std::uint64_t kStepsPerLookUp = 3;

// Makes a list of lists of the board's cells once, however often a loop asks for it.
template <class Fill>
ListPtr remembered_lists(Session& session, const std::string& name, Fill fill) {
  const BoardFacts& board = session.need_board();
  ListPtr& lists = session.remembered[name];
  if (!lists) {
    session.budget.work(4 * kStepsPerLookUp * board.cells->size());
    ListBuilder builder(session.budget);
    fill(board, builder);
    lists = builder.finish();
  }
  return lists;
}

ListPtr cell_list(Session& session, const std::vector<CellId>& cells) {
  ListBuilder list(session.budget);
  for (const CellId cell : cells) list.add(session.board->cells->cell(cell));
  return list.finish();
}

ListPtr lines_along(Session& session, Point step) {
  const std::string name = fmt::format("lines {} {} {}", step.x, step.y, step.z);
  return remembered_lists(session, name, [&](const BoardFacts& board, ListBuilder& lines) {
    const auto next = [&](CellId cell, Point by) {
      return board.region.find(board.cells->cell(cell).at() + by);
    };
    std::vector<std::vector<CellId>> runs;
    std::vector<bool> taken(board.cells->size());
    // What is left after the runs that have ends closes round a seam.
    for (const bool closed : {false, true}) {
      for (CellId first(0); first < taken.size(); ++first.index) {
        if (taken[first] || (!closed && next(first, Point{} - step).valid())) continue;
        runs.emplace_back();
        for (CellId cell = first; cell.valid() && !taken[cell]; cell = next(cell, step)) {
          taken[cell] = true;
          runs.back().push_back(cell);
        }
      }
    }
    std::sort(runs.begin(), runs.end());
    for (const std::vector<CellId>& run : runs) lines.add(cell_list(session, run));
  });
}

Value call_board(const Arguments& args) { return args.session.need_board().cells; }
Value call_rows(const Arguments& args) { return lines_along(args.session, {1, 0, 0}); }
Value call_columns(const Arguments& args) { return lines_along(args.session, {0, 1, 0}); }

Value call_lines(const Arguments& args) {
  const Point step = read_point(args, 0);
  if (step == Point{}) fail("a line needs a direction, and this step stays where it is");
  return lines_along(args.session, step);
}

Point read_rectangle(const Arguments& args) {
  return {args.read(0, constant_count, "a width", 1).small(),
          args.read(1, constant_count, "a height", 1).small()};
}

Value call_blocks(const Arguments& args) {
  const Point size = read_rectangle(args);
  const std::string name = fmt::format("blocks {} {}", size.x, size.y);
  return remembered_lists(args.session, name, [&](const BoardFacts& board, ListBuilder& lists) {
    std::map<Point, ListBuilder> blocks;
    for (std::size_t i = 0; i < board.cells->size(); ++i) {
      const Place& cell = board.cells->cell(i);
      const Point block{floor_div(cell.x, size.x).small(), floor_div(cell.y, size.y).small(),
                        cell.z};
      blocks.try_emplace(block, args.session.budget).first->second.add(cell);
    }
    for (auto& block : blocks) lists.add(block.second.finish());
  });
}

// The top left cells of the rectangles that lie wholly on the board, in linear time.
std::vector<CellId> patch_corners(const BoardFacts& board, Point size) {
  const std::size_t count = board.cells->size();
  // From each cell: the cells in a row to its right, and the rows down that are wide enough.
  std::vector<std::int64_t> across(count), down(count);
  std::vector<CellId> corners;
  for (std::size_t i = count; i-- > 0;) {
    const Point at = board.cells->cell(i).at();
    const CellId right = board.region.find(at + Point{1, 0, 0});
    const CellId below = board.region.find(at + Point{0, 1, 0});
    across[i] = 1 + (right.valid() ? across[right] : 0);
    if (across[i] >= size.x) down[i] = 1 + (below.valid() ? down[below] : 0);
    if (down[i] >= size.y) corners.emplace_back(i);
  }
  std::ranges::reverse(corners);
  return corners;
}

// The cells of the rectangle at a corner, row by row; none unless all are on the board.
std::vector<CellId> wrapped_patch(Session& session, Point corner, Point size) {
  std::vector<CellId> patch;
  for (std::int64_t y = 0; y < size.y; ++y) {
    for (std::int64_t x = 0; x < size.x; ++x) {
      session.budget.work(kStepsPerLookUp);
      patch.push_back(session.board->region.find(corner + Point{x, y, 0}));
      if (!patch.back().valid()) return {};
    }
  }
  return patch;
}

void add_wrapped_patches(Session& session, Point size, ListBuilder& patches) {
  const std::vector<Cell>& board = session.model.cells;
  if (Integer(size.x) * size.y > board.size()) return;
  std::set<std::vector<CellId>> known;
  for (const Cell& corner : board) {
    const std::vector<CellId> patch = wrapped_patch(session, corner.at, size);
    if (patch.empty()) continue;
    std::vector<CellId> cells = patch;
    sort_unique(cells);
    // If one overlaps itself, all do.
    if (cells.size() < patch.size()) return;
    if (known.insert(std::move(cells)).second) patches.add(cell_list(session, patch));
  }
}

Value call_patches(const Arguments& args) {
  Budget& budget = args.session.budget;
  const Point size = read_rectangle(args);
  const std::string name = fmt::format("patches {} {}", size.x, size.y);
  return remembered_lists(args.session, name, [&](const BoardFacts& board, ListBuilder& patches) {
    if (board.region.wraps()) return add_wrapped_patches(args.session, size, patches);
    const std::vector<CellId> corners = patch_corners(board, size);
    if (!corners.empty()) ListBuilder::foresee_lists(budget, corners.size(), size.x * size.y);
    for (const CellId corner : corners) {
      ListBuilder patch(budget, size.x * size.y);
      for (std::int64_t y = 0; y < size.y; ++y) {
        const CellId left = board.region.find(board.cells->cell(corner).at() + Point{0, y, 0});
        for (std::int64_t x = 0; x < size.x; ++x) patch.add(board.cells->cell(left + x));
      }
      patches.add(patch.finish());
    }
  });
}

// The board's cells among some points, in board order, but for the one at the centre.
ListPtr cells_round(Session& session, Point centre, const std::vector<Point>& points) {
  const Region& region = session.need_board().region;
  session.budget.work(kStepsPerLookUp * points.size());
  std::vector<CellId> cells = mapped(points, [&](Point point) { return region.find(point); });
  const CellId middle = region.find(centre);
  std::erase_if(cells, [&](CellId cell) { return !cell.valid() || cell == middle; });
  sort_unique(cells);
  return cell_list(session, cells);
}

Value call_neighbours(const Arguments& args) {
  const Point centre = args.read(0, as_cell).at();
  need_lattice_cell(args.session, centre);
  return cells_round(args.session, centre, args.session.lattice().neighbours(centre));
}

Value call_around(const Arguments& args) {
  const Point centre = args.read(0, as_cell).at();
  const int reach = args.session.lattice().axes() == 3 ? 1 : 0;
  std::vector<Point> points;
  for (int z = -reach; z <= reach; ++z) {
    for (int y = -1; y <= 1; ++y) {
      for (int x = -1; x <= 1; ++x) points.push_back(centre + Point{x, y, z});
    }
  }
  std::erase(points, centre);
  return cells_round(args.session, centre, points);
}

Value call_adjacent(const Arguments& args) { return adjacent_pairs(args.session); }

Value call_ray(const Arguments& args) {
  const BoardFacts& board = args.session.need_board();
  const Point start = args.read(0, as_cell).at(), step = read_point(args, 1);
  if (step == Point{}) fail("a ray needs a direction, and this step stays where it is");
  const CellId home = board.region.find(start);
  ListBuilder ray(args.session.budget);
  for (CellId cell = board.region.find(start + step); cell.valid() && cell != home;
       cell = board.region.find(board.cells->cell(cell).at() + step)) {
    args.session.budget.work(kStepsPerLookUp);
    ray.add(board.cells->cell(cell));
  }
  return ray.finish();
}

Value call_cell(const Arguments& args) {
  if (args[0].is<Term>() || args[1].is<Term>()) {
    fail("a cell's coordinates must be constant, but these depend on unknowns",
         "an index may be unknown: on a rectangle, write `rows[y][x]`");
  }
  args.session.budget.work(kStepsPerLookUp);
  return board_place(args.session, read_point(args, 0));
}

constexpr Builtin kBoardBuiltins[] = {
    {"board", 0, 0, call_board},
    {"rows", 0, 0, call_rows},
    {"columns", 0, 0, call_columns},
    {"adjacent", 0, 0, call_adjacent},
    {"lines(dx, dy[, dz])", 2, 3, call_lines},
    {"blocks(w, h)", 2, 2, call_blocks},
    {"patches(w, h)", 2, 2, call_patches},
    {"neighbours(c)", 1, 1, call_neighbours, true},
    {"around(c)", 1, 1, call_around, true},
    {"cell(x, y[, z])", 2, 3, call_cell},
    {"ray(c, dx, dy[, dz])", 3, 4, call_ray, true},
};

}  // namespace

ListPtr adjacent_pairs(Session& session) {
  return remembered_lists(session, "adjacent", [&](const BoardFacts& board, ListBuilder& pairs) {
    for (std::size_t a = 0; a < board.cells->size(); ++a) {
      for (const CellId b : board.region.neighbours(CellId(a))) {
        if (a < b) pairs.add(list_of(session.budget, {board.cells->cell(a), board.cells->cell(b)}));
      }
    }
  });
}

std::span<const Builtin> board_builtins() { return kBoardBuiltins; }

}  // namespace pzl::lang
