#include "show/draw/diagram/planner.hpp"

#include <algorithm>
#include <set>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/model/names.hpp"
#include "engine/model/visible.hpp"
#include "engine/reasons/givens.hpp"
#include "show/draw/layout.hpp"

namespace pzl::diagram {
namespace {

using Grid = Drawing::Grid;

void limit_area(double characters) {
  if (characters > 20e6) {
    throw Refusal("the drawing would have more than 20,000,000 characters, the limit; use --json");
  }
}

bool shows_links(const Model& model) { return model.has_links() && has_visible_links(model); }

bool shows_region_borders(const Model& model) {
  if (model.regions == Regions::ByLinks || !has_visible_regions(model)) return false;
  return model.regions == Regions::Free ||
         drawing_of(model).values.size() < model.domains[model.board_domain].values.size();
}

bool has_lines_through_cells(const Model& model) {
  const Drawing& drawing = drawing_of(model);
  const auto is_line = [](const auto& group) { return group.look.style == Drawing::Style::Line; };
  return shows_links(model) || drawing.grid == Grid::Dots || drawing.grid == Grid::Points ||
         std::ranges::any_of(drawing.groups, is_line);
}

}  // namespace

bool is_drawn_as_diagram(const Model& model) {
  return has_picture(model) &&
         (drawing_of(model).has_draw_lines || has_visible_links(model) ||
          has_visible_regions(model) || (has_visible_pieces(model) && !model.wraps.empty()));
}

bool may_be_diagram(const Model& model) {
  return has_visible_values(model) && !has_visible_pieces(model);
}

Diagram::Diagram(const Model& drawn, bool is_unsolved, std::vector<Drawing::Mark> more)
    : model(drawn),
      drawing(drawing_of(drawn)),
      unsolved(is_unsolved),
      givens(given_position(drawn)),
      values(drawn, has_lines_through_cells(drawn)),
      flavours(drawn, SIZE_MAX) {
  Planner(*this, std::move(more)).plan();
}

Planner::Planner(Diagram& diagram, Marks more)
    : d_(diagram),
      model_(diagram.model),
      board_(model_.cells.empty() ? std::nullopt : std::optional(model_.region())),
      marks_(std::move(more)) {
  marks_.insert(marks_.begin(), d_.drawing.marks.begin(), d_.drawing.marks.end());
}

void Planner::plan() {
  gather_points();
  sort_marks();
  choose_form();
  if (has_visible_pieces(model_)) label_pieces();
  lay_sheet(room_needed());
  add_routes();
  find_tells();
  std::ranges::sort(d_.places, {}, &Place::at);
  find_rows();
}

void Planner::gather_points() {
  d_.points = board_ ? mapped(model_.cells, &Cell::at) : d_.drawing.paper;
  std::vector<Point> others = mapped(marks_, &Drawing::Mark::at);
  for (const Drawing::Group& group : d_.drawing.groups)
    others.insert(others.end(), group.cells.begin(), group.cells.end());
  sort_unique(others);
  if (d_.points.empty()) d_.points = others;
  d_.cell_count = d_.points.size();
  const auto [least, most] = std::ranges::minmax(d_.points, {}, &Point::x);
  least_x_ = least.x;
  most_x_ = most.x;
  for (const Point at : d_.points) spots_.emplace(at, spots_.size());
  for (const Point at : others) {
    if (spots_.emplace(at, spots_.size()).second) d_.points.push_back(at);
  }
  outlines_.resize(d_.points.size());
  cages_.resize(d_.points.size());
  for (std::uint32_t i = 0; i < d_.drawing.groups.size(); ++i) {
    const Style style = d_.drawing.groups[i].look.style;
    if (style != Style::Outline && style != Style::Cage) continue;
    for (const Point at : d_.drawing.groups[i].cells) {
      std::vector<std::uint32_t>& groups = (style == Style::Cage ? cages_ : outlines_)[spots_[at]];
      if (groups.empty() || groups.back() != i) groups.push_back(i);
    }
  }
}

// A given that only repeats its cell's value or piece is left to that, so it can be read back.
void Planner::sort_marks() {
  std::set<std::pair<std::uint32_t, std::string>> repeats;
  for (const Rule& rule : model_.rules) {
    const std::optional<GivenPiece> piece = given_piece(model_, rule);
    if (piece && has_visible_pieces(model_) && !d_.unsolved)
      repeats.emplace(piece->cell, model_.texts[piece->name]);
  }
  for (SlotId cell(0); has_visible_values(model_) && cell < d_.cell_count; ++cell.index) {
    if (d_.givens[cell] != kOpen && d_.givens[cell] != d_.values.blank())
      repeats.emplace(cell, slot_value_name(model_, cell, d_.givens[cell]));
  }
  for (auto* list : {&in_cell_, &in_corner_, &between_}) list->resize(d_.points.size());
  is_paper_.assign(d_.cell_count, true);
  is_paper_.resize(d_.points.size());
  for (const Drawing::Mark& mark : marks_) {
    const std::uint32_t spot = spots_[mark.at];
    const Style style = mark.look.style;
    if (mark.is_there.valid()) {
      if (d_.unsolved) continue;
      d_.conditions.push_back(mark.is_there);
    } else if (style == Style::Plain && !mark.between && repeats.contains({spot, mark.text})) {
      continue;
    }
    (mark.between             ? between_
     : style == Style::Corner ? in_corner_
                              : in_cell_)[spot]
        .push_back(mark);
    if (!mark.between && (style == Style::Block || style == Style::Shaded)) is_paper_[spot] = true;
  }
  if (!d_.conditions.empty()) d_.conditions = model_.graph.cone(d_.conditions);
}

bool Planner::has_groups(Style style) const {
  return std::ranges::any_of(
      d_.drawing.groups, [&](const Drawing::Group& group) { return group.look.style == style; });
}

void Planner::choose_form() {
  d_.has_links = shows_links(model_);
  d_.has_borders = shows_region_borders(model_) || has_visible_pieces(model_);
  has_cages_ = has_groups(Style::Cage);
  d_.has_outlines = has_groups(Style::Outline);
  if (board_) d_.look = look_of(model_.lattice);
  std::int64_t widest = 1;
  for (std::uint32_t spot = 0; spot < d_.points.size(); ++spot)
    widest = std::max(widest, width_of(cell_place(spot)));
  d_.form = outline_form_for(d_.look, static_cast<std::uint32_t>(widest));
  // The middles of triangles do not lie in lines.
  if (d_.form == Sheet::Form::Balls ||
      (d_.form == Sheet::Form::Triangles && has_lines_through_cells(model_))) {
    d_.form = Sheet::Form::Squares;
  }
  if (!d_.is_slanted()) d_.look = {};

  const auto is_leap = [&](const PairSlots::Ends& ends) {
    const Point step = d_.look.plan(d_.points[ends[1]]) - d_.look.plan(d_.points[ends[0]]);
    return step.x != 0 && step.y != 0 && std::abs(step.x) != std::abs(step.y);
  };
  const auto has_clue = [](const Marks& marks) {
    return std::ranges::any_of(marks, [](const Drawing::Mark& mark) {
      return has_text(mark) || mark.look.style != Style::Shaded;
    });
  };
  d_.has_steps =
      d_.has_links && !has_visible_values(model_) && !has_visible_pieces(model_) &&
      2 * std::ranges::count_if(model_.links.ends, is_leap) > std::ssize(model_.links.ends) &&
      std::ranges::none_of(std::span(in_cell_).first(d_.cell_count), has_clue);
  if (!has_visible_pieces(model_) || d_.unsolved) return;
  const auto is_on_a_wall = [](const Drawing::Group& group) {
    const Style style = group.look.style;
    return group.look.has_head || (style >= Style::Circle && style <= Style::Sign);
  };
  d_.has_two_panels = has_visible_values(model_) || shows_links(model_) ||
                      std::ranges::any_of(d_.drawing.groups, is_on_a_wall) ||
                      std::ranges::any_of(marks_, &Drawing::Mark::between);
  d_.has_bare_pieces =
      !d_.has_two_panels && std::ranges::any_of(std::span(in_cell_).first(d_.cell_count), has_clue);
}

void Planner::label_pieces() {
  Joinable joinable(d_.cell_count);
  for (std::uint32_t cell = 0; cell < d_.cell_count; ++cell) {
    for (const Point side : sides_of(cell)) {
      if (beyond(cell, side) != kNoSpot) joinable[cell].push_back(beyond(cell, side));
    }
  }
  d_.pieces = piece_labels(model_, d_.is_slanted() ? 3 : 8, joinable, model_.wraps.empty());
  if (d_.has_bare_pieces && !outlines_tell_pieces()) {
    d_.has_bare_pieces = false;
    d_.has_two_panels = true;
  }
  if (d_.has_bare_pieces) return;
  d_.flavours = FlavourSigns(model_, d_.form == Sheet::Form::Triangles ? 2 : 1);
}

bool Planner::outlines_tell_pieces() const {
  const bool has_optional = std::ranges::any_of(model_.cells, &Cell::optional);
  for (std::size_t i = 0; i < d_.pieces.size(); ++i) {
    if (!d_.pieces[i].in_one_outline || (has_optional && model_.pieces[i].shape.size() == 1))
      return false;
  }
  std::set<std::vector<CellId>> covers;
  for (PlacementId id(0); id < model_.placements.size(); ++id.index) {
    if (!covers.emplace(model_.cells_of(id).begin(), model_.cells_of(id).end()).second)
      return false;
  }
  return true;
}

void Planner::lay_sheet(std::int64_t room) {
  limit_area(2.0 * static_cast<double>(d_.points.size()) * static_cast<double>(room + indent_));
  const bool has_layers = board_ ? model_.lattice.axes() == 3
                                 : std::ranges::any_of(d_.points, std::identity(), &Point::z);
  std::vector<PanelRun> runs{
      {panels_of(d_.points, d_.look, has_layers ? 3 : 2), static_cast<std::uint32_t>(room - 2)}};
  panel_of_.resize(d_.points.size());
  for (std::uint32_t panel = 0; panel < runs[0].panels.size(); ++panel) {
    for (const Spot& spot : runs[0].panels[panel].spots) panel_of_[spot.id] = panel;
  }
  if (d_.has_two_panels)
    add_run_of_pieces(runs, d_.points.size(), runs[0].label_width,
                      has_visible_values(model_) ? "values" : "clues");
  const Sheet sheet = outlined_sheet(d_.form, runs);
  d_.middles.resize(d_.points.size() * runs.size());
  for (const Stroke& stroke : sheet.strokes) {
    // There is room for a bracket, or for a clue that spills out of the margin, on either side.
    d_.size.x = std::max(d_.size.x, stroke.column + stroke.width + 2 * indent_ + room);
    d_.size.y = stroke.row + 2;
    if (stroke.kind != Stroke::Kind::Label) continue;
    d_.middles[stroke.spot] = {indent_ + stroke.column + stroke.width / 2, stroke.row};
    room_ = stroke.width;
  }
  limit_area(static_cast<double>(d_.size.x) * static_cast<double>(d_.size.y));
  scale_ = d_.is_slanted() ? Point{(room_ + 1) / 2, (room_ + 1) / 2} : Point{room_ + 1, 2};
  for (std::uint32_t spot = 0; spot < d_.points.size(); ++spot)
    spot_at_middle_.emplace(d_.middles[spot], spot);
  d_.expected = Raster<Expect>(d_.size);
  place_faces(sheet);
  add_walls(sheet);
}

// Blank rows are kept only where they part the rows of cells.
void Planner::find_rows() {
  const auto [top, bottom] =
      std::ranges::minmax(std::span(d_.middles).first(d_.cell_count), {}, &Point::y);
  d_.is_inked.resize(d_.size.y);
  for (std::size_t cell = 0; d_.has_dots() && cell < d_.cell_count; ++cell)
    d_.is_inked[d_.middles[cell].y] = true;
  for (const Wall& wall : d_.walls) {
    if (wall.pen > Pen::Faint) d_.is_inked[wall.first.y] = true;
  }
  d_.first_column = d_.size.x;
  for (std::int64_t y = 0; y < d_.size.y; ++y) {
    std::int64_t x = 0;
    while (x < d_.size.x && d_.expected[{x, y}] == Expect::Blank) ++x;
    d_.first_column = std::min(d_.first_column, x);
    if (x < d_.size.x || (y > top.y && y < bottom.y)) d_.rows.push_back(y);
  }
}

}  // namespace pzl::diagram
