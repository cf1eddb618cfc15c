// Fills a diagram in: the walls, then the lines and links, then the faces over them.
#include <algorithm>

#include "base/unicode.hpp"
#include "engine/model/names.hpp"
#include "engine/model/regions.hpp"
#include "engine/model/visible.hpp"
#include "show/draw/diagram/reader.hpp"
#include "show/draw/open_values.hpp"

namespace pzl::diagram {
namespace {

class Painter {
 public:
  Painter(const Diagram& diagram, const Assignment& assignment, const Overlay& overlay,
          TextStyle style)
      : d_(diagram),
        model_(diagram.model),
        slots_(assignment),
        overlay_(overlay),
        ascii_(style.ascii),
        canvas_(diagram.size),
        copies_(model_, diagram.pieces),
        conditions_(model_, diagram.conditions, assignment) {
    if (d_.has_borders && model_.regions != Regions::None) {
      regions_.resize(model_.cells.size());
      for (const std::vector<CellId>& region : regions_in(model_, assignment)) {
        for (const CellId cell : region) regions_[cell] = region[0];
      }
    }
    if (d_.has_steps && !d_.unsolved) number_steps();
    paint_walls();
    paint_routes();
    for (const Place& place : d_.places) paint_place(place);
    if (d_.unsolved) return;
    bracket_empty_cells();
    add_signs(model_.links, d_.link_tells);
    add_signs(model_.joins, d_.join_tells);
  }

  const Canvas& canvas() const { return canvas_; }

  // The links or joins that the picture would get wrong.
  void list(const PairSlots& pairs, const std::vector<Tells>& all, TextStyle style,
            std::string& out) const {
    for (std::size_t pair = 0; pair < all.size() && !d_.unsolved; ++pair) {
      const SlotId slot = pairs.slot(pair);
      int told = all[pair].read(canvas_);
      if (&pairs == &model_.joins && told >= 0) told = told == 0 ? 1 : 0;
      if (&pairs == &model_.links && d_.has_steps)
        told = std::abs(steps_[pairs.ends[pair][0]] - steps_[pairs.ends[pair][1]]) == 1 ? 1 : 0;
      const bool is_told =
          slots_[slot] == kOpen ? told == Tells::kUnknown : told >= 0 && number_in(slot) == told;
      if (!is_told || (overlay_.stress(slot) == Stress::Marked && all[pair].points.empty()))
        list(slot, style, out);
    }
  }

  void list_hidden_values(TextStyle style, std::string& out) const {
    for (const SlotId slot : hidden_) list(slot, style, out);
  }

 private:
  void list(SlotId slot, TextStyle style, std::string& out) const {
    out.append(printable(slot_name(model_, slot))).append(" = ");
    append_listed_value(out, model_, slot, slots_[slot], overlay_.stress(slot), style);
    out += '\n';
  }

  Integer number_in(SlotId slot) const {
    return slots_[slot] == kOpen ? 0 : model_.domain(slot).values[slots_[slot]];
  }

  // Each path is numbered from an end if it has one, and skips a number after the last. A cell on
  // none has a number that is next to no other.
  void number_steps() {
    std::vector<std::vector<CellId>> linked(model_.cells.size());
    for (std::size_t pair = 0; pair < model_.links.ends.size(); ++pair) {
      if (number_in(model_.links.slot(pair)) != 1) continue;
      const auto [a, b] = model_.links.ends[pair];
      linked[a].push_back(b);
      linked[b].push_back(a);
    }
    steps_.assign(linked.size(), -1);
    const auto is_new = [&](CellId cell) { return steps_[cell] < 0; };
    std::int64_t last = 0;
    for (const bool only_ends : {true, false}) {
      for (CellId start(0); start < linked.size(); ++start.index) {
        if (!is_new(start) || std::ranges::none_of(linked[start], is_new)) continue;
        if (only_ends && linked[start].size() != 1) continue;
        for (CellId cell = start; cell.valid();) {
          steps_[cell] = ++last;
          const auto next = std::ranges::find_if(linked[cell], is_new);
          cell = next == linked[cell].end() ? CellId() : *next;
        }
        ++last;
      }
    }
  }

  SlotValue cover_of(std::uint32_t cell) const { return slots_[model_.cover_slot(CellId(cell))]; }

  bool has_border(const Wall& wall) const {
    const CellId a = wall.cell, b = wall.beyond;
    if (!b.valid() || d_.unsolved) return false;
    if (has_visible_pieces(model_))
      return cover_of(a) != cover_of(b) || (d_.has_bare_pieces && cover_of(a) == kBare);
    if (model_.regions == Regions::ByValue) {
      return slots_[a] != kOpen && slots_[b] != kOpen && regions_[a] != regions_[b] &&
             !(d_.values.has_look(slots_[a]) && d_.values.has_look(slots_[b]));
    }
    const SlotId join = model_.joins.find(a, b);
    return join.valid() ? slots_[join] != kOpen && number_in(join) == 0
                        : regions_[a] != regions_[b];
  }

  void tint(Point first, std::int64_t width, std::uint32_t cell) {
    if (has_visible_pieces(model_) && cell < model_.cells.size() && cover_of(cell) < kOpen)
      canvas_.tint(first, width, colour_index(model_, PlacementId(cover_of(cell))));
  }

  static Ink ink_of(Pen pen) { return pen == Pen::Faint ? Ink::Faint : Ink::Plain; }

  void paint_walls() {
    // Where lines have one weight, outlines stand out only if the grid is left out.
    const bool has_grid = !d_.has_outlines || (!ascii_ && !d_.is_slanted());
    Raster<Arms> arms(d_.size);
    for (const Wall& wall : d_.walls) {
      Pen pen = has_border(wall) ? wall.border : wall.pen;
      if (pen == Pen::Faint && !has_grid) pen = Pen::None;
      if (pen == Pen::None && wall.beyond.valid()) tint(wall.first, wall.width, wall.cell);
      for (std::int64_t x = 0; x < wall.width && pen != Pen::None; ++x)
        canvas_.put(wall.first + Point{x}, line_glyph(pen, wall.slope, ascii_), ink_of(pen));
      if (d_.form == Sheet::Form::Hexagons) continue;
      arms[wall.after(-1)].add(wall.way(), pen);
      arms[wall.after(1)].add(Point{} - wall.way(), pen);
    }
    for (const Corner& corner : d_.corners) {
      const Arms& met = arms[corner.at];
      if (met.empty()) tint(corner.at, 1, corner.cell);
      if (met.empty() && !corner.has_dot) continue;
      canvas_.put(corner.at, joint_glyph(met, ascii_),
                  std::ranges::max(met.straight) <= Pen::Faint && met.rising + met.falling == 0
                      ? Ink::Faint
                      : Ink::Plain);
    }
    for (const Stroke& inside : d_.insides)
      tint({inside.column, inside.row}, inside.width, inside.spot);
    for (const Point at : d_.shadows) canvas_.put(at, joint_glyph({}, ascii_), Ink::Faint);
  }

  // `pen_of` takes a route's index. A grid's joint stays under lines that only slant into it.
  template <class PenOf>
  void paint(const std::vector<Route>& routes, Ink ink, const PenOf& pen_of) {
    std::vector<Arms> arms(routes.empty() ? 0 : d_.points.size());
    for (std::size_t i = 0; i < routes.size(); ++i) {
      const Route& route = routes[i];
      const Pen pen = route.path.empty() ? Pen::None : pen_of(i);
      if (pen == Pen::None) continue;
      arms[route.spots[0]].add(route.way, pen);
      arms[route.spots[1]].add(Point{} - route.way, pen);
      const Glyph slope = slope_of(route.way);
      const Glyph across = slope == Glyph::Rising ? Glyph::Falling : Glyph::Rising;
      for (const Point at : route.path) {
        const bool crosses = slope >= Glyph::Rising && canvas_.ink(at) == ink && !d_.is_slanted() &&
                             strands_in(canvas_.glyph(at), across) > 0;
        canvas_.put(at, crosses ? ascii_ ? "X" : "╳" : line_glyph(pen, slope, ascii_), ink);
      }
    }
    const bool has_joints = &routes != &d_.grid_lines && !d_.grid_lines.empty() && !d_.is_slanted();
    for (std::size_t spot = 0; spot < arms.size(); ++spot) {
      if (arms[spot].empty() || (has_joints && !arms[spot].is_straight())) continue;
      canvas_.put(d_.middles[spot], joint_glyph(arms[spot], ascii_), ink);
    }
  }

  void paint_routes() {
    for (std::size_t cell = 0; d_.has_dots() && cell < d_.cell_count; ++cell)
      canvas_.put(d_.middles[cell], joint_glyph({}, ascii_));
    // A solid line where a link may lie would be read as one.
    const bool links_follow_grid = std::ranges::any_of(d_.links, [&](const Route& link) {
      return d_.is_slanted() || link.way.x * link.way.y == 0;
    });
    paint(d_.grid_lines, Ink::Faint, [&](std::size_t) {
      return !links_follow_grid ? Pen::Faint : d_.is_slanted() ? Pen::None : Pen::Dotted;
    });
    paint(d_.lines, Ink::Plain,
          [&](std::size_t) { return d_.has_links ? Pen::Broken : Pen::Double; });
    paint(d_.links, Ink::Link, [&](std::size_t pair) {
      const SlotId slot = model_.links.slot(pair);
      if (number_in(slot) == 0) return Pen::None;
      if (number_in(slot) == 2) return Pen::Double;
      return model_.domain(slot).find(2) == kOpen ? Pen::Heavy : Pen::Light;
    });
    for (const Wall& wall : d_.walls) {
      if (d_.links.empty() && d_.lines.empty() && d_.grid_lines.empty()) break;
      for (Point at = wall.first; has_border(wall) && at.x < wall.first.x + wall.width; ++at.x) {
        if (wall.width == 1 || canvas_.ink(at) != Ink::Link)
          canvas_.put(at, line_glyph(wall.border, wall.slope, ascii_));
      }
    }
  }

  Face piece_face(CellId cell) {
    const SlotValue cover = cover_of(cell);
    if (d_.unsolved || (d_.has_bare_pieces && cover < kOpen)) return {};
    if (d_.has_bare_pieces && cover == kBare)
      return {.ring = model_.cells[cell].optional ? Face::Ring::Circle : Face::Ring::None};
    if (cover == kOpen && !d_.has_bare_pieces && overlay_.owner(cell).valid())
      return {d_.pieces[overlay_.owner(cell)].key + d_.flavours.sign(d_.points[cell], ascii_)};
    const std::string label(cover == kOpen   ? kOpenLabel
                            : cover == kBare ? kBareLabel
                                             : copies_.of(PlacementId(cover)));
    return {label + d_.flavours.sign(d_.points[cell], ascii_)};
  }

  Face value_face(CellId cell) const {
    const SlotValue value = slots_[cell];
    if (value == kOpen) return {d_.unsolved ? "" : std::string(kOpenLabel)};
    Face face = d_.values.face(value);
    if (d_.unsolved && face.empty() && d_.givens[cell] == kOpen) face = {"×", "x"};
    face.is_clue = d_.unsolved || value == d_.givens[cell];
    return face;
  }

  // A clue on an open cell is followed by a `?`. If there is no room for that, or the clue hides
  // which value the cell holds, the cell is listed.
  void keep_in_sight(const Place& place, SlotId slot, Face& face) {
    const bool is_value = place.role == Place::Role::Value;
    if (slots_[slot] != kOpen) {
      if (!is_value || d_.givens[slot] != kOpen) return;
      const std::string flank(face.fill == Face::Fill::None ? "" : face.fill_glyph(ascii_));
      if (read_place(d_, place, flank + face.body(ascii_) + flank).values.size() != 1)
        hidden_.push_back(slot);
      return;
    }
    const bool is_covered =
        face.is_clue || face.fill == Face::Fill::Block || face.text != kOpenLabel;
    if (!is_covered || (!is_value && !d_.has_bare_pieces)) return;
    for (const Face::Ring ring : {face.ring, Face::Ring::None}) {
      Face asked{face.text + '?', (face.ascii_text.empty() ? face.text : face.ascii_text) + '?',
                 ring, Face::Fill::None, face.is_clue};
      if (face.fill == Face::Fill::Block || asked.width() > place.to - place.from) continue;
      face = std::move(asked);
      return;
    }
    hidden_.push_back(slot);
  }

  bool is_cited(std::uint32_t spot, bool is_between = false) const {
    return spot != kNoSpot &&
           std::ranges::binary_search(is_between ? overlay_.cited.between : overlay_.cited.points,
                                      d_.points[spot % d_.points.size()]);
  }

  void paint_place(const Place& place) {
    Face face;
    SlotId slot;
    if (place.role == Place::Role::Value) {
      face = value_face(place.cell);
      slot = SlotId(place.cell);
    } else if (place.role == Place::Role::Piece) {
      face = piece_face(place.cell);
      slot = model_.cover_slot(place.cell);
    } else if (place.role == Place::Role::Step && !d_.unsolved && steps_[place.cell] > 0) {
      face.text = std::to_string(steps_[place.cell]);
    }
    for (const Drawing::Mark& mark : place.marks) {
      if (!mark.is_there.valid() || conditions_.of(mark.is_there).value_or(0) != 0) face.add(mark);
    }
    if (overlay_.is_position && slot.valid() && !place.marks.empty())
      keep_in_sight(place, slot, face);
    const std::string body = face.body(ascii_);
    const std::int64_t width = std::ssize(columns_of(body)), y = place.at.y;
    const std::int64_t first =
        std::max(place.from, std::min(place.at.x - width / 2, place.end - width));
    // Lines show through a grey square that is always there, and the fill of any other hides them.
    const bool is_sheer = face.fill == Face::Fill::Grey && body.empty() && !place.has_conditions();
    for (std::int64_t x = place.from; x < place.to && !face.empty(); ++x) {
      const bool is_inner = x >= place.begin && x < place.end;
      if (canvas_.glyph({x, y}) == " " || (is_inner && !is_sheer))
        canvas_.put({x, y}, face.fill_glyph(ascii_));
    }
    const Stress stress = overlay_.stress(slot, is_cited(place.spot, place.is_between));
    const Ink ink = face.is_clue ? Ink::Clue : body == kOpenLabel ? Ink::Faint : Ink::Plain;
    if (width > 0) canvas_.put_text({first, y}, body, ink_of(stress, ink));
    const bool fill_tells =
        face.fill == Face::Fill::Black || (face.fill == Face::Fill::Grey && place.has_conditions());
    const std::int64_t flank = fill_tells && width > 0 ? 1 : 0;
    bracket(stress, {first - flank, y}, std::max<std::int64_t>(width, 1) + 2 * flank, place.from,
            place.to);
  }

  static Ink ink_of(Stress stress, Ink otherwise) {
    return stress == Stress::Marked  ? Ink::Marked
           : stress == Stress::Cited ? Ink::Cited
                                     : otherwise;
  }

  // A bracket covers no piece's border, and no face but its own, in the columns [from, to). A light
  // one covers no other bracket, and no border at all.
  void bracket(Stress stress, Point first, std::int64_t width, std::int64_t from = 0,
               std::int64_t to = 0) {
    if (stress == Stress::None) return;
    const bool is_light = stress == Stress::Cited;
    for (const Point at : {first - Point{1}, first + Point{width}}) {
      const bool spares_tells = has_visible_pieces(model_) || (is_light && to > 0 && !d_.has_links);
      if (at.x < 0 || at.x >= d_.size.x || (is_light && is_bracket(canvas_.glyph(at)))) continue;
      if (d_.expected[at] == Expect::Tell && spares_tells) continue;
      if (d_.expected[at] != Expect::Place || (at.x >= from && at.x < to) ||
          canvas_.glyph(at) == " ") {
        canvas_.put(at, brackets_for(stress, ascii_)[at.x < first.x ? 0 : 1],
                    ink_of(stress, Ink::Plain));
      }
    }
  }

  void bracket_empty_cells() {
    for (std::uint32_t cell = 0; !overlay_.cited.points.empty() && cell < d_.cell_count; ++cell) {
      if (is_cited(cell) && d_.expected[d_.middles[cell]] != Expect::Place)
        bracket(Stress::Cited, d_.middles[cell], 1);
    }
  }

  // A `?` if it is open, a digit for a link past 2, and brackets.
  void add_signs(const PairSlots& pairs, const std::vector<Tells>& all) {
    for (std::size_t pair = 0; pair < all.size(); ++pair) {
      if (all[pair].points.empty()) continue;
      const SlotId slot = pairs.slot(pair);
      const Point middle = all[pair].middle();
      const bool is_slant = all[pair].points[0].second >= Glyph::Rising && !d_.is_slanted();
      if (slots_[slot] == kOpen && (!is_slant || canvas_.ink(middle) != Ink::Link)) {
        canvas_.put(middle, kOpenLabel, ink_of(overlay_.stress(slot), Ink::Faint));
      } else if (number_in(slot) > (all[pair].points[0].second >= Glyph::Rising ? 1 : 2) &&
                 number_in(slot) <= 9 && !is_slant) {
        canvas_.put_text(middle, number_in(slot).str(), Ink::Link);
      }
      bracket(overlay_.stress(slot), middle, 1);
    }
  }

  const Diagram& d_;
  const Model& model_;
  const Assignment& slots_;
  const Overlay& overlay_;
  bool ascii_;
  Canvas canvas_;
  CopyLabels copies_;
  OpenValues conditions_;
  std::vector<CellId> regions_;      // Per cell, the first of its region.
  std::vector<std::int64_t> steps_;  // Per cell.
  std::vector<SlotId> hidden_;
};

}  // namespace

std::string Diagram::draw(const Assignment& assignment, const Overlay& overlay,
                          TextStyle style) const {
  const Painter painter(*this, assignment, overlay, style);
  std::string out;
  painter.canvas().write(rows, first_column, style.colour, out);
  out += legend(style.ascii);
  painter.list_hidden_values(style, out);
  painter.list(model.links, link_tells, style, out);
  painter.list(model.joins, join_tells, style, out);
  return out;
}

}  // namespace pzl::diagram
