// Where the walls and routes go, and which of their characters tell a border or a link.
#include <algorithm>

#include "base/mapped.hpp"
#include "engine/model/visible.hpp"
#include "show/draw/diagram/planner.hpp"

namespace pzl::diagram {
namespace {

std::int64_t sign_of(std::int64_t number) { return (number > 0 ? 1 : 0) - (number < 0 ? 1 : 0); }

// The characters after `from` along `shift`, up to a share of the way.
void trace(Point from, Point shift, bool half, std::vector<Point>& path) {
  const std::int64_t steps = std::abs(shift.y != 0 ? shift.y : shift.x);
  for (std::int64_t i = 1; i <= (half ? steps / 2 : steps - 1); ++i)
    path.push_back(from + Point{shift.x * i / steps, shift.y * i / steps});
}

void allow(Raster<Expect>& expected, Point at, Expect what) {
  expected[at] = std::max(expected[at], what);
}

}  // namespace

std::vector<Point> Planner::sides_of(std::uint32_t spot) const {
  if (d_.form == Sheet::Form::Hexagons)
    return {{-1, -1}, {1, -1}, {-2, 0}, {2, 0}, {-1, 1}, {1, 1}};
  if (d_.form == Sheet::Form::Squares) return {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
  return {{-1, 0}, {1, 0}, {0, points_up(d_.look.plan(d_.points[spot])) ? 1 : -1}};
}

std::uint32_t Planner::beyond(std::uint32_t spot, Point step) const {
  if (spot >= d_.cell_count) return kNoSpot;
  if (d_.form == Sheet::Form::Hexagons) step.x = (step.x - d_.look.lean * step.y) / 2;
  const Point at = d_.points[spot] + step;
  if (board_) return board_->find(at).valid() ? board_->find(at).index : kNoSpot;
  const auto found = spots_.find(at);
  return found != spots_.end() && found->second < d_.cell_count ? found->second : kNoSpot;
}

// A reader needs something in each row to go by.
bool Planner::needs_rim() const {
  if (d_.has_borders) return true;
  if (d_.drawing.grid == Drawing::Grid::Squares)
    return !d_.is_slanted() || !d_.has_links || d_.has_steps;
  if (d_.drawing.grid != Drawing::Grid::Blank) return false;
  if (has_visible_values(model_) && d_.values.blank() == kOpen) return false;
  return std::ranges::any_of(std::span(in_cell_).first(d_.cell_count), [](const Marks& marks) {
    Face face;
    for (const Drawing::Mark& mark : marks) {
      if (!mark.is_there.valid()) face.add(mark);
    }
    return face.empty();
  });
}

// `other` may be kNoSpot. Links are heavy, so walls that they cross are not.
void Planner::choose_pens(Wall& wall, std::uint32_t spot, std::uint32_t other, bool has_rim) const {
  const bool has_routes = d_.has_links && !d_.has_steps;
  const bool is_inner = is_paper_[spot] && other != kNoSpot && is_paper_[other];
  const auto parts = [&](const auto& groups) {
    return other == kNoSpot ? !groups[spot].empty() : groups[spot] != groups[other];
  };
  const bool outlined = parts(outlines_), caged = parts(cages_);
  const bool is_squared = d_.drawing.grid == Drawing::Grid::Squares;
  const Pen thick =
      has_routes || (has_visible_pieces(model_) && !d_.has_outlines) ? Pen::Light : Pen::Heavy;
  if (!is_inner) {
    const bool is_rim = is_paper_[spot] || (other != kNoSpot && is_paper_[other]);
    if (outlined || (is_rim && has_rim)) {
      wall.pen = thick;
    } else if (caged || (is_rim && is_squared && d_.unsolved)) {
      wall.pen = caged ? Pen::Dotted : Pen::Faint;
    }
    return;
  }
  if (wall.beyond.valid()) wall.border = outlined || !d_.has_outlines ? thick : Pen::Light;
  const bool is_crossed = wall.beyond.valid() ? !d_.unsolved : !caged && !cages_[spot].empty();
  if (outlined) {
    wall.pen = is_crossed ? Pen::Broken : thick;
  } else if (caged || (wall.is_seam && has_rim)) {
    wall.pen = Pen::Dotted;
  } else if (is_squared && !has_cages_ && (d_.unsolved || !(has_routes || wall.beyond.valid()))) {
    // In a page that is filled in, a solid line would be read as a border.
    const bool is_read = wall.beyond.valid() && is_visible(model_, model_.joins);
    wall.pen = is_read ? Pen::Dotted : Pen::Faint;
  }
}

void Planner::add_walls(const Sheet& sheet) {
  const bool has_rim = needs_rim();
  const std::size_t count = d_.points.size();
  const auto point_of = [&](std::uint32_t spot) {
    return spot == kNoSpot ? spot : static_cast<std::uint32_t>(spot % count);
  };
  for (const Stroke& stroke : sheet.strokes) {
    const Point first{indent_ + stroke.column, stroke.row};
    if (stroke.kind == Stroke::Kind::Dot) d_.shadows.push_back(first + Point{stroke.width / 2});
    if ((stroke.kind == Stroke::Kind::Label || stroke.kind == Stroke::Kind::Fill) &&
        has_visible_pieces(model_) && point_of(stroke.spot) < d_.cell_count) {
      Stroke& inside = d_.insides.emplace_back(stroke);
      inside.column = static_cast<std::uint32_t>(first.x);
      inside.spot = point_of(stroke.spot);
    }
    if (stroke.kind == Stroke::Kind::Corner) {
      const auto around = std::span(sheet.corners[stroke.other]).first(d_.is_slanted() ? 6 : 4);
      const bool is_inner = std::ranges::all_of(
          around, [&](std::uint32_t spot) { return spot != kNoSpot && is_paper_[point_of(spot)]; });
      const bool has_dot =
          is_inner && !has_visible_pieces(model_) && d_.drawing.grid == Drawing::Grid::Squares;
      d_.corners.push_back({first, has_dot, is_inner ? point_of(around[0]) : kNoSpot});
    }
    if (stroke.kind != Stroke::Kind::Wall) continue;
    const auto [near, far] = std::minmax(stroke.spot, stroke.other);
    const std::uint32_t spot = point_of(near);
    const Point offset = first + Point{stroke.width / 2} - d_.middles[near];
    Point step{stroke.glyph == Glyph::Level ? 0 : sign_of(offset.x), sign_of(offset.y)};
    if (d_.form == Sheet::Form::Hexagons && step.y == 0) step.x *= 2;
    if (d_.form == Sheet::Form::Triangles && step.x != 0) step.y = 0;
    const std::uint32_t cell = beyond(spot, step), other = cell == kNoSpot ? point_of(far) : cell;
    Wall wall{first, stroke.width, stroke.glyph};
    wall.is_seam = other != point_of(far);
    // With `draw value` lines, the values' own panel shows the answer as it is printed.
    wall.is_of_pieces = near >= count || !d_.has_two_panels;
    if (d_.has_borders && cell != kNoSpot && (wall.is_of_pieces || d_.drawing.values.empty())) {
      wall.cell = CellId(spot);
      wall.beyond = CellId(cell);
      wall.is_between_neighbours =
          model_.regions == Regions::ByValue &&
          std::ranges::count(board_->neighbours(wall.cell), wall.beyond) > 0;
    }
    choose_pens(wall, spot, other, has_rim);
    const bool is_rim = !wall.is_seam && wall.pen >= Pen::Light && cell == kNoSpot;
    const bool is_squared =
        d_.drawing.grid == Drawing::Grid::Squares && is_paper_[spot] && !d_.has_dots();
    if (wall.pen == Pen::None && wall.border == Pen::None && !is_squared) continue;
    for (std::int64_t x = 0; x < wall.width; ++x)
      allow(d_.expected, first + Point{x}, is_rim ? Expect::Line : Expect::LineOrBlank);
    for (const std::int64_t end : {-1, 1}) {
      if (d_.form != Sheet::Form::Hexagons)
        allow(d_.expected, wall.after(end), Expect::LineOrBlank);
    }
    d_.walls.push_back(wall);
  }
  for (const Point at : d_.shadows) allow(d_.expected, at, Expect::LineOrBlank);
}

std::optional<Point> Planner::step_over_seam(std::uint32_t a, std::uint32_t b) const {
  if (model_.wraps.empty() || d_.form == Sheet::Form::Triangles) return std::nullopt;
  std::vector<Point> steps = sides_of(a);
  if (!d_.is_slanted()) steps.insert(steps.end(), {{-1, -1}, {1, -1}, {-1, 1}, {1, 1}});
  const Point direct = d_.look.plan(d_.points[b]) - d_.look.plan(d_.points[a]);
  for (const Point step : steps) {
    if (beyond(a, step) != b) continue;
    const auto is_as_short = [&](Point other) {
      return other == direct && (other.x * other.y == 0 || step.x * step.y != 0);
    };
    return std::ranges::any_of(steps, is_as_short) ? std::nullopt : std::optional(step);
  }
  return std::nullopt;
}

// Unless it `may_pass`, it stops at any cell in its way that has a link or a face of its own.
Route Planner::route(std::uint32_t a, std::uint32_t b, bool may_pass) const {
  Route found{{a, b}};
  if (const std::optional<Point> step = step_over_seam(a, b)) {
    found.way = *step;
    trace(d_.middles[a], scaled(*step), true, found.path);
    trace(d_.middles[b], scaled(Point{} - *step), true, found.path);
    return found;
  }
  const Point step = found.way = d_.look.plan(d_.points[b]) - d_.look.plan(d_.points[a]);
  const std::int64_t length = std::max(std::abs(step.x), std::abs(step.y));
  if (!share_panel(a, b) || (step.x * step.y != 0 && std::abs(step.x) != std::abs(step.y)))
    return found;
  for (std::int64_t i = 1; i < length && !may_pass; ++i) {
    const Point at = d_.middles[a] + scaled({step.x / length * i, step.y / length * i});
    const auto passed = spot_at_middle_.find(at);
    if (d_.expected[at] == Expect::Place ||
        (passed != spot_at_middle_.end() && has_link_[passed->second])) {
      return found;
    }
  }
  trace(d_.middles[a], scaled(step), false, found.path);
  return found;
}

void Planner::add_line(const Drawing::Group& group) {
  bool is_whole = true;
  for (std::size_t i = 1; i < group.cells.size(); ++i) {
    const Route& line =
        d_.lines.emplace_back(route(spots_[group.cells[i - 1]], spots_[group.cells[i]], true));
    is_whole = is_whole && (!line.path.empty() || group.cells[i - 1] == group.cells[i]);
    if (!group.look.has_head || i + 1 < group.cells.size() || line.path.empty()) continue;
    constexpr const char* kHeads[3][3] = {{"↖", "↑", "↗"}, {"←", "", "→"}, {"↙", "↓", "↘"}};
    const Point at = line.path[line.path.size() / 2];
    add_place(
        {.at = at, .marks = {{.text = kHeads[sign_of(line.way.y) + 1][sign_of(line.way.x) + 1]}}},
        at.x);
  }
  if (!is_whole) note(group.look.has_head ? "arrow" : "line", group.cells);
}

void Planner::add_routes() {
  for (const Drawing::Group& group : d_.drawing.groups) {
    const auto is_near = [&](Point at) { return share_panel(spots_[at], spots_[group.cells[0]]); };
    if (group.look.style == Style::Line) {
      add_line(group);
    } else if (group.look.style >= Style::Outline && !std::ranges::all_of(group.cells, is_near)) {
      note(group.look.style == Style::Cage ? "cage" : "outline", group.cells);
    }
  }
  const bool has_points = d_.drawing.grid == Drawing::Grid::Points;
  for (std::uint32_t cell = 0; has_points && cell < d_.cell_count; ++cell) {
    std::vector<std::uint32_t> others{beyond(cell, {1, 0}), beyond(cell, {0, 1})};
    if (board_) others = mapped(board_->neighbours(CellId(cell)), &CellId::index);
    for (const std::uint32_t other : others) {
      if (other != kNoSpot && other > cell) d_.grid_lines.push_back(route(cell, other, true));
    }
  }
  if (!d_.has_links) return;
  has_link_.resize(d_.points.size());
  for (const auto& [a, b] : model_.links.ends) has_link_[a] = has_link_[b] = true;
  for (const auto& [a, b] : model_.links.ends)
    d_.links.push_back(d_.has_steps ? Route{{a, b}} : route(a, b, false));
}

// Where a link crosses a border, the character is the border's only if that has no other.
void Planner::find_tells() {
  Raster<std::uint8_t> users(d_.size);
  for (const auto* routes : {&d_.grid_lines, &d_.lines, &d_.links}) {
    for (const Route& route : *routes) {
      for (const Point at : route.path) {
        allow(d_.expected, at, Expect::LineOrBlank);
        if (routes == &d_.links && users[at] < 2) ++users[at];
      }
      for (const std::uint32_t spot : route.spots)
        allow(d_.expected, d_.middles[spot], Expect::LineOrBlank);
    }
  }
  // Where stubs may stick out, only the dots say in which column the board begins.
  for (std::size_t cell = 0; d_.has_dots() && cell < d_.cell_count; ++cell)
    allow(d_.expected, d_.middles[cell], model_.wraps.empty() ? Expect::LineOrBlank : Expect::Line);
  const auto claim = [&](Tells& tells, Point at, Glyph slope) {
    if (d_.expected[at] == Expect::Place) return;
    tells.points.emplace_back(at, slope);
    d_.expected[at] = Expect::Tell;
  };
  if (is_visible(model_, model_.joins)) d_.join_tells.resize(model_.joins.ends.size(), {{}, 1});
  for (Wall& wall : d_.walls) {
    if (!wall.beyond.valid()) continue;
    const SlotId join =
        d_.join_tells.empty() ? SlotId() : model_.joins.find(wall.cell, wall.beyond);
    Tells& tells = join.valid() ? d_.join_tells[join - model_.joins.first] : wall.tells;
    tells.otherwise = model_.regions == Regions::ByValue ? Tells::kUnknown : 0;
    for (Point at = wall.first; at.x < wall.first.x + wall.width; ++at.x) {
      if (wall.width == 1) users[at] = 2;
      if (wall.width == 1 || users[at] == 0) claim(tells, at, wall.slope);
    }
  }
  for (const Route& link : d_.links) {
    Tells& tells = d_.link_tells.emplace_back();
    const bool may_cross = link.way.x != 0 && link.way.y != 0 && !d_.is_slanted();
    for (const Point at : link.path) {
      if ((users[at] == 1 || may_cross) && !spot_at_middle_.contains(at))
        claim(tells, at, slope_of(link.way));
    }
  }
}

}  // namespace pzl::diagram
