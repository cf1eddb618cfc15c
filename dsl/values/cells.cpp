#include "dsl/values/cells.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/lists.hpp"
#include "base/wording.hpp"
#include "dsl/fault.hpp"
#include "dsl/limits.hpp"
#include "dsl/text/picture.hpp"
#include "dsl/values/coerce.hpp"
#include "dsl/values/operations.hpp"
#include "dsl/vocabulary.hpp"
#include "engine/model/names.hpp"

namespace pzl::lang {
namespace {

constexpr std::uint64_t kMarkBytes = 64;
constexpr std::uint64_t kStepsPerSortedCell = 12;

std::string off_lattice(const Model& model, Point point) {
  return fmt::format("{} is no cell of the {} lattice", point_name(model, point),
                     model.lattice.name());
}

ListPtr read_picture(Session& session, const std::string& text, Span source) {
  const Lattice& lattice = session.lattice();
  session.budget.work(2 * text.size());
  const Picture picture = scan_picture(text, source, lattice.axes());
  if (!picture.layers_cure.empty()) {
    session.warn(source.file.valid() ? source : session.here,
                 "this picture is one flat layer: a blank or ruled line does not begin another",
                 picture.layers_cure);
  }
  const PictureId id(session.pictures.size());
  session.pictures.push_back({picture.row_length, picture.size, source});
  session.budget.foresee(2 * kMarkBytes * picture.marks.size());
  ListBuilder cells(session.budget, picture.marks.size());
  for (const PictureMark& mark : picture.marks) {
    const std::string_view typed = std::string_view(text).substr(mark.begin, mark.end - mark.begin);
    const std::optional<Integer> number = mark_number(typed);
    const Value value = number ? Value(*number) : Value(Text{session.intern(typed)});
    const Span span = part_of(source, mark.begin, mark.end);
    const Place place = place_at(mark.at(), add_mark(session, {value, span, id, mark.ordinal}));
    if (!session.pictures[id].stray && !lattice.is_cell(mark.at())) {
      session.pictures[id].stray = place;
    }
    cells.add(place);
  }
  ListPtr list = cells.finish(id);
  if (picture.row_length == 0) check_on_lattice(session, *list);
  return list;
}

void note_value_use(Session& session, Place place) {
  const Mark& mark = session.marks[place.mark];
  if (!mark.picture.valid() || !mark.value.is<Integer>()) return;
  Span& first = session.pictures[mark.picture].value_use;
  if (!first.file.valid()) first = session.here;
}

}  // namespace

std::int64_t coordinate(const Integer& number) {
  if (abs(number) <= limits::kCoordinate) return number.small();
  throw Refusal(fmt::format("the coordinate {} is past the limit of \u00B1{}", with_commas(number),
                            with_commas(limits::kCoordinate)));
}

Point position_of(Session& session, const Value& value, std::size_t axes) {
  const ListPtr list = as_list(session, value);
  if (list->size() != axes)
    fail_kind(session, fmt::format("a list of {} coordinates", axes), value);
  const auto axis = [&](std::size_t i) {
    return i < axes ? coordinate(constant_integer(session, (*list)[i], "a coordinate")) : 0;
  };
  return {axis(0), axis(1), axis(2)};
}

Place place_at(Point point, MarkId mark) {
  const auto narrow = [](std::int64_t wide) { return static_cast<std::int32_t>(coordinate(wide)); };
  return {narrow(point.x), narrow(point.y), narrow(point.z), mark};
}

void need_lattice_cell(Session& session, Point point) {
  if (!session.lattice().is_cell(point)) fail(off_lattice(session.model, point));
}

Place board_place(Session& session, Point point) {
  const CellId cell = session.board ? session.need_board().region.find(point) : CellId();
  return cell.valid() ? session.board->cells->cell(cell) : place_at(point);
}

Term value_on(Session& session, Place place) {
  BoardFacts& board = session.need_board();
  const Model& model = session.model;
  const CellId cell = board.region.find(place.at());
  session.budget.work(2);
  if (!cell.valid()) {
    fail(fmt::format("cell{} is off the board, so it has no value", point_name(model, place.at())),
         "coordinates count from 0; `inside(c, board)` tells whether a cell is on the board");
  }
  if (!model.has_values()) {
    if (!session.early_value_use) {
      session.early_value_use = error_at(
          session.here, "a cell here stands for its value, but the board holds no values",
          "add a line such as `values 1..9`; or write `.mark` for a clue, `.pos` for a position");
    }
    fail_quietly();
  }
  note_value_use(session, place);
  if (!board.values[cell].valid()) board.values[cell] = session.unknown(SlotId(cell));
  const bool is_text = model.domains[model.board_domain].sort == Sort::Text;
  return {board.values[cell], session.one, session.yes, is_text ? session.yes : session.no,
          session.foresight.board_truths};
}

MarkId add_mark(Session& session, Mark mark) {
  session.budget.hold(kMarkBytes + mark.value.extra_bytes());
  session.marks.push_back(std::move(mark));
  return MarkId(session.marks.size() - 1);
}

Key read_mark(Session& session, Place place) {
  const Mark& mark = session.marks[place.mark];
  if (mark.picture.valid()) session.pictures[mark.picture].marks_read = true;
  return constant_key(session, mark.value, "a mark");
}

ListPtr picture_of(Session& session, const Text& text) {
  if (text.source.file.valid()) return picture_at(session, text.source);
  ListPtr& picture = session.remembered[fmt::format("picture {}", text.id.index)];
  if (!picture) picture = read_picture(session, std::string(session.text(text.id)), {});
  return picture;
}

ListPtr picture_at(Session& session, Span source) {
  ListPtr& picture =
      session.remembered[fmt::format("picture {} {}", source.file.index, source.begin)];
  if (!picture) picture = read_picture(session, std::string(session.source(source)), source);
  return picture;
}

void check_on_lattice(Session& session, const List& list) {
  if (!list.picture().valid()) return;
  if (const std::optional<Place>& stray = session.pictures[list.picture()].stray) {
    fail_at(session.marks[stray->mark].span,
            "this picture has a mark where it cannot: " + off_lattice(session.model, stray->at()),
            "write `.` there");
  }
}

const std::vector<std::uint32_t>& reading_order(Session& session, const List& cells) {
  std::vector<std::uint32_t>& order = cells.memo().by_position;
  if (order.size() == cells.size()) return order;
  cells.hold(4 * cells.size());
  order = indices(cells.size());
  const auto position = [&](std::uint32_t index) { return cells.cell(index).at(); };
  session.budget.work(cells.size());
  if (!std::ranges::is_sorted(order, {}, position)) {
    session.budget.work(kStepsPerSortedCell * cells.size());
    std::ranges::stable_sort(order, {}, position);
  }
  return order;
}

const Place* find_position(Session& session, const List& cells, Point point) {
  const std::vector<std::uint32_t>& order = reading_order(session, cells);
  session.budget.work(4);
  const auto found = std::ranges::lower_bound(
      order, point, {}, [&](std::uint32_t index) { return cells.cell(index).at(); });
  return found != order.end() && cells.cell(*found).at() == point ? &cells.cell(*found) : nullptr;
}

std::vector<Place> distinct_places(Session& session, const List& cells) {
  std::vector<Place> places;
  session.budget.work(cells.size());
  for (const std::uint32_t index : reading_order(session, cells)) {
    const Place& place = cells.cell(index);
    if (places.empty() || places.back().at() != place.at()) places.push_back(place);
  }
  return places;
}

std::vector<CellId> board_cells_among(Session& session, const Value& value) {
  const Region& region = session.need_board().region;
  const ListPtr cells = as_cells(session, value);
  session.budget.work(kStepsPerSortedCell * cells->size());
  std::vector<CellId> found;
  for (std::size_t i = 0; i < cells->size(); ++i) {
    if (const CellId cell = region.find(cells->cell(i).at()); cell.valid()) found.push_back(cell);
  }
  sort_unique(found);
  return found;
}

bool lies_among(Session& session, const ListPtr& cells, Point point) {
  const CellId cell =
      session.model.wraps.empty() ? CellId() : session.need_board().region.find(point);
  if (!cell.valid()) return find_position(session, *cells, point) != nullptr;
  std::optional<std::vector<CellId>>& on_board = cells->memo().on_board;
  if (!on_board) {
    cells->hold(4 * cells->size());
    on_board = board_cells_among(session, cells);
  }
  session.budget.work(4);
  return std::ranges::binary_search(*on_board, cell);
}

ListPtr groups_of(Session& session, const List& cells) {
  List::Memo& memo = cells.memo();
  if (memo.groups) return memo.groups;
  session.budget.work(kStepsPerSortedCell * cells.size());
  std::vector<ListBuilder> members;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const auto found =
        memo.group_of_mark.try_emplace(read_mark(session, cells.cell(i)), members.size());
    if (found.second) {
      cells.hold(kMarkBytes);
      members.emplace_back(session.budget);
    }
    members[found.first->second].add(cells.cell(i));
  }
  const auto group = [&](std::size_t i) { return members[i].finish(); };
  return memo.groups = list_of(session.budget, members.size(), group);
}

Value cell_field(Session& session, const Value& cell, std::string_view field) {
  if (cell.is_listlike()) {
    const bool length = field == "length" || field == "size" || field == "len";
    fail(fmt::format("a list has no field {}", in_backticks(field)),
         length ? "write `len(list)`" : "only a cell has fields: write `[c.mark for c in cells]`");
  }
  if (const SelectionPtr* selection = cell.as<SelectionPtr>()) {
    return for_each_option(session, **selection,
                           [&](const Value& option) { return cell_field(session, option, field); });
  }
  if (const Link* link = cell.as<Link>()) {
    if (field != "ends") fail("a link has no field " + in_backticks(field), "it has only `ends`");
    const auto [a, b] = session.model.links.ends[link->index];
    return list_of(session.budget, {session.board->cells->cell(a), session.board->cells->cell(b)});
  }
  if (field == "ends") fail_kind(session, "a link before `.ends`", cell);
  const Place place = as_cell(session, cell);
  const Integer x = place.x, y = place.y, z = place.z;
  if (field == "x" || field == "y" || field == "z") return field == "x" ? x : field == "y" ? y : z;
  if (field == "mark") return value_of(read_mark(session, place));
  if (field == "pos") {
    return session.lattice().axes() == 3 ? list_of(session.budget, {x, y, z})
                                         : list_of(session.budget, {x, y});
  }
  if (field == "flavour") {
    need_lattice_cell(session, place.at());
    return Text{session.intern(session.lattice().flavour(place.at()))};
  }
  const auto fields = std::span(kCellFields).first(kCellFields.size() - 1);
  std::string help = did_you_mean(field, fields);
  if (field == "value") help = "a cell itself stands for its value";
  fail("a cell has no field " + in_backticks(field),
       help.empty() ? "it has " + listing(fields, "and") : help);
}

}  // namespace pzl::lang
