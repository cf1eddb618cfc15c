// Where the faces go, and how much room they need.
#include <algorithm>

#include "base/lists.hpp"
#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "engine/model/names.hpp"
#include "engine/model/visible.hpp"
#include "show/draw/diagram/planner.hpp"

namespace pzl::diagram {

Place Planner::cell_place(std::uint32_t spot) const {
  const std::size_t point = spot % d_.points.size();
  Place place{d_.middles.empty() ? Point{} : d_.middles[spot]};
  place.spot = spot;
  if (spot == point) place.marks = in_cell_[spot];
  if (point >= model_.cells.size()) return place;
  place.cell = CellId(point);
  if (has_visible_values(model_) && spot == point) {
    place.role = Place::Role::Value;
  } else if (has_visible_pieces(model_) && spot == d_.spot_of_piece(place.cell)) {
    place.role = Place::Role::Piece;
  } else if (d_.has_steps) {
    place.role = Place::Role::Step;
  }
  return place;
}

std::int64_t Planner::width_of(const Place& place) const {
  std::vector<Face> faces{{place.role == Place::Role::None ? "" : std::string(kOpenLabel)}};
  if (place.role == Place::Role::Value) {
    for (const SlotValue value : d_.values.samples()) faces.push_back(d_.values.face(value));
  } else if (place.role == Place::Role::Step) {
    faces[0].text = std::to_string(d_.cell_count * 3 / 2);
  } else if (place.role == Place::Role::Piece && !d_.has_bare_pieces) {
    faces[0].text.assign(widest_piece_label(model_, d_.pieces) + d_.flavours.width(), 'A');
  } else if (place.role == Place::Role::Piece && model_.cells[place.cell].optional) {
    faces[0].ring = Face::Ring::Circle;
  }
  std::int64_t widest = 0;
  place.for_each_choice([&](const std::vector<bool>& is_there) {
    for (const Face& face : faces) widest = std::max(widest, place.face(face, is_there).width());
  });
  return widest;
}

// A long clue at the end of a row runs outwards, and does not widen the cells.
bool Planner::spills(std::uint32_t spot) const {
  const Point at = d_.points[spot];
  if (d_.is_slanted() || d_.has_two_panels || is_paper_[spot] || at.z != 0) return false;
  if (d_.points[d_.cell_count - 1].z != 0 || (at.x != least_x_ - 1 && at.x != most_x_ + 1))
    return false;
  return !spots_.contains(at + Point{at.x < least_x_ ? -1 : 1});
}

std::int64_t Planner::room_needed() {
  std::int64_t room = 3, on_side = 1;
  const bool has_lines = d_.has_links || has_groups(Style::Line);
  for (std::uint32_t spot = 0; spot < d_.points.size() * (d_.has_two_panels ? 2 : 1); ++spot) {
    const Place place = cell_place(spot);
    const std::int64_t width = width_of(place);
    if (spot < d_.points.size() && spills(spot)) {
      indent_ = std::max(indent_, width);
    } else {
      // A bare label has a blank on either side.
      const bool is_bare = place.role != Place::Role::None && place.marks.empty() &&
                           (place.role != Place::Role::Value || d_.drawing.values.empty());
      room = std::max(room, width + (is_bare ? 2 : 0));
    }
    if (spot >= d_.points.size()) continue;
    room = std::max(room, width_of({.marks = between_[spot]}));
    // A corner's total leaves some of a border to be seen, and all of a line.
    const std::int64_t total = width_of({.marks = in_corner_[spot]});
    room = std::max(room, d_.is_slanted() ? total + 2
                          : has_lines     ? 2 * total + 1
                                          : total + (d_.has_borders ? 1 : 0));
  }
  for (const Drawing::Group& group : d_.drawing.groups) {
    if (group.look.style == Style::Sign)
      on_side = std::max(on_side, width_of({.marks = {{.look = group.look}}}));
    if (group.cells.size() == 1 && group.look.style <= Style::Disc) {
      Place place = cell_place(spots_[group.cells[0]]);
      place.marks.push_back({.look = group.look});
      room = std::max(room, width_of(place));
    }
  }
  if (on_side > 3) room += on_side - 3;
  if (on_side > 1 && room > 3) room += 2;
  if (d_.has_links && d_.has_borders) room += 2;
  // Lines and marks between cells need a middle column.
  const bool is_even = std::ranges::all_of(d_.drawing.groups, [](const Drawing::Group& group) {
    return group.look.style == Style::Outline || group.look.style == Style::Cage;
  });
  const bool may_be_even = is_even && (d_.has_steps || !d_.has_links) &&
                           std::ranges::none_of(marks_, &Drawing::Mark::between);
  return may_be_even ? room : room | 1;
}

bool Planner::add_place(Place place, std::int64_t begin) {
  place.from = place.begin = begin;
  place.to = place.end = begin + width_of(place);
  if (place.end == begin) return true;
  if (begin < 0 || place.end > d_.size.x) return false;
  for (std::int64_t x = begin; x < place.end; ++x) {
    if (d_.expected[{x, place.at.y}] == Expect::Place) return false;
  }
  for (std::int64_t x = begin; x < place.end; ++x) d_.expected[{x, place.at.y}] = Expect::Place;
  place.at.x = (begin + place.end) / 2;
  d_.places.push_back(std::move(place));
  return true;
}

// What finds no room is named under the board.
void Planner::add_loose_place(Place place, std::int64_t begin, const std::vector<Point>& cells) {
  Face face;
  for (const Drawing::Mark& mark : place.marks) {
    if (!mark.is_there.valid()) face.add(mark);
  }
  if (!add_place(std::move(place), begin) && face.has_body()) note(face.body(false), cells);
}

void Planner::note(std::string_view what, const std::vector<Point>& cells) {
  const auto name = [&](Point at) { return point_name(model_, at); };
  d_.notes.append(what).append(" at ").append(joined(cells, name, " ")) += '\n';
}

// In the plan of a wrapped board, each cell is taken to lie beside an earlier one.
std::optional<Point> Planner::middle_of(const std::vector<Point>& cells) const {
  std::vector<Point> middles;
  Point sum;
  for (const Point at : cells) {
    const std::uint32_t spot = spots_.at(at);
    if (!share_panel(spot, spots_.at(cells[0]))) return std::nullopt;
    Point middle = d_.middles[spot];
    for (std::size_t i = middles.size(); i-- > 0 && middles.size() < 4;) {
      if (const std::optional<Point> step = step_over_seam(spots_.at(cells[i]), spot))
        middle = middles[i] + scaled(*step);
    }
    sum = sum + middles.emplace_back(middle);
  }
  const std::int64_t count = std::ssize(cells);
  const Point middle{(2 * sum.x + count) / (2 * count), (2 * sum.y + count - 1) / (2 * count)};
  return middle.y >= 0 && middle.y < d_.size.y ? std::optional(middle) : std::nullopt;
}

void Planner::place_faces(const Sheet& sheet) {
  std::map<Point, std::pair<Marks, std::vector<Point>>> on_sides;
  for (const Drawing::Group& group : d_.drawing.groups) {
    if (group.look.style > Style::Sign) continue;
    const Drawing::Mark mark{.look = group.look};
    const std::optional<Point> middle = middle_of(group.cells);
    const auto found = middle ? spot_at_middle_.find(*middle) : spot_at_middle_.end();
    if (found != spot_at_middle_.end()) {
      // It is no clue of that cell, and must hide nothing.
      Place place = cell_place(found->second);
      const bool is_free = !has_text(mark) || width_of(place) == 0;
      place.marks.push_back(mark);
      if (is_free && place.role != Place::Role::Step && width_of(place) <= room_) {
        in_cell_[found->second].push_back(mark);
        continue;
      }
    } else if (middle) {
      on_sides[*middle].first.push_back(mark);
      on_sides[*middle].second = group.cells;
      continue;
    }
    Face face;
    face.add(mark);
    note(face.body(false), group.cells);
  }
  for (std::uint32_t spot = 0; spot < d_.middles.size(); ++spot) {
    Place place = cell_place(spot);
    const std::int64_t width = width_of(place), middle = place.at.x;
    const bool runs_out = spot < d_.points.size() && width > room_ && spills(spot);
    add_place(std::move(place), !runs_out                      ? middle - width / 2
                                : d_.points[spot].x < least_x_ ? middle + 1 - width
                                                               : middle);
  }
  const std::size_t in_cells = d_.places.size();
  for (auto& [middle, side] : on_sides) {
    const Place place{.at = middle, .marks = std::move(side.first)};
    add_loose_place(place, middle.x - width_of(place) / 2, side.second);
  }
  for (std::uint32_t spot = 0; spot < d_.points.size(); ++spot) {
    const Point middle = d_.middles[spot];
    const Place between{.at = middle + Point{(room_ + 1) / 2, 1},
                        .marks = between_[spot],
                        .spot = spot,
                        .is_between = true};
    add_loose_place(between, between.at.x - width_of(between) / 2, {d_.points[spot]});
    const bool points_down =
        d_.form == Sheet::Form::Triangles && !points_up(d_.look.plan(d_.points[spot]));
    const Place corner{.at = middle + Point{0, points_down ? 1 : -1}, .marks = in_corner_[spot]};
    add_loose_place(corner, middle.x - (d_.is_slanted() ? width_of(corner) : room_) / 2,
                    {d_.points[spot]});
  }
  for (const Stroke& stroke : sheet.strokes) {
    if (stroke.kind != Stroke::Kind::Caption) continue;
    add_place({.at = {0, stroke.row}, .marks = {{.text = sheet.captions[stroke.other]}}},
              indent_ + stroke.column);
  }
  // Unless a link runs there, a fill takes the whole cell, and a user may type anywhere in it.
  for (Place& place : std::span(d_.places).first(in_cells)) {
    const bool is_filled = std::ranges::any_of(place.marks, [](const Drawing::Mark& mark) {
      return mark.look.style == Style::Block || mark.look.style == Style::Shaded;
    });
    if ((place.role == Place::Role::None && !is_filled) || (d_.has_links && !d_.has_steps))
      continue;
    const std::int64_t left = place.at.x - room_ / 2, y = place.at.y;
    while (place.from > left && d_.expected[{place.from - 1, y}] != Expect::Place)
      d_.expected[{--place.from, y}] = Expect::Place;
    while (place.to < left + room_ && d_.expected[{place.to, y}] != Expect::Place)
      d_.expected[{place.to++, y}] = Expect::Place;
  }
}

}  // namespace pzl::diagram
