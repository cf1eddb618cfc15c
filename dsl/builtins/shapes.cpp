// The built-ins that make and read lists of cells, on the board or off it.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/wording.hpp"
#include "dsl/builtins/builtin.hpp"
#include "dsl/fault.hpp"
#include "dsl/limits.hpp"
#include "dsl/values/cells.hpp"
#include "dsl/values/coerce.hpp"
#include "dsl/values/describe.hpp"
#include "engine/model/names.hpp"

namespace pzl::lang {
namespace {

constexpr std::string_view kPentominoes = R"(
  . F F . I . L . . . N . P P . T T T . U . U . V . . . W . . . . X . . . Y . Z Z .
  F F . . I . L . . . N . P P . . T . . U U U . V . . . W W . . X X X . Y Y . . Z .
  . F . . I . L . . N N . P . . . T . . . . . . V V V . . W W . . X . . . Y . . Z Z
  . . . . I . L L . N . . . . . . . . . . . . . . . . . . . . . . . . . . Y . . . .
  . . . . I . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . .
)";

constexpr std::string_view kTetrominoes = R"(
  I . L . . O O . . S S . T T T
  I . L . . O O . S S . . . T .
  I . L L . . . . . . . . . . .
  I . . . . . . . . . . . . . .
)";

template <const std::string_view& kPicture>
Value call_set(const Arguments& args) {
  return as_cells(args.session, Text{args.session.intern(kPicture)});
}

template <class Visit>
void for_each_box_cell(Session& session, Point size, Visit visit) {
  const Lattice& lattice = session.lattice();
  for (Point at; at.z < size.z; ++at.z) {
    for (at.y = 0; at.y < size.y; ++at.y) {
      for (at.x = 0; at.x < size.x; ++at.x) {
        session.budget.work(1);
        if (lattice.is_cell(at)) visit(at);
      }
    }
  }
}

ListPtr box_cells(Session& session, Point size) {
  if (size.x == 0 || size.y == 0 || size.z == 0) return list_of(session.budget, {});
  std::size_t count = 0;
  for_each_box_cell(session, size, [&](Point) {
    if (++count > limits::kEntries) refuse_over("the list of this box", limits::kEntries, "entry");
  });
  ListBuilder cells(session.budget, count);
  for_each_box_cell(session, size, [&](Point at) { cells.add(place_at(at)); });
  return cells.finish();
}

Value call_box(const Arguments& args) {
  Session& session = args.session;
  const auto side = [&](std::size_t index) {
    if (index >= args.size()) return std::int64_t{1};
    return coordinate(args.read(index, constant_count, "the side of a box", 0) - 1) + 1;
  };
  const Point size{side(0), side(1), side(2)};
  if (session.lattice().axes() == 2 && size.z > 1) {
    fail(fmt::format("the {} lattice has no third axis", session.lattice().name()),
         "for layers, begin the file with `lattice cubic`");
  }
  return box_cells(session, size);
}

Value call_positions(const Arguments& args) {
  const PictureId id = args.read(0, [](Session& session, const Value& value) {
    const PictureId picture = as_cells(session, value)->picture();
    if (!picture.valid()) {
      fail("`positions` needs a picture, but this is only a list of cells",
           "a list that is made from a picture has lost its blanks");
    }
    return picture;
  });
  args.session.pictures[id].size_read = true;
  return box_cells(args.session, args.session.pictures[id].size);
}

Value call_shift(const Arguments& args) {
  Session& session = args.session;
  const ListPtr cells = args.read(0, as_cells);
  const Point step = read_point(args, 1);
  return list_of(session.budget, cells->size(), [&](std::size_t i) {
    const Place place = place_at(cells->cell(i).at() + step, cells->cell(i).mark);
    need_lattice_cell(session, place.at());
    return place;
  });
}

Value call_picture(const Arguments& args) {
  if (args[0].is<ListPtr>()) return args.read(0, as_cells);
  return picture_of(args.session, args.read(0, constant_text, "a picture"));
}

Value call_inside(const Arguments& args) {
  const Point point = args.read(0, as_cell).at();
  return lies_among(args.session, args.read(1, as_cells), point);
}

Value call_at(const Arguments& args) {
  const ListPtr cells = args.read(0, as_cells);
  const Place* found = find_position(args.session, *cells, read_point(args, 1));
  return value_of(read_mark(args.session, found ? *found : Place()));
}

Value call_paint(const Arguments& args) {
  Session& session = args.session;
  const ListPtr cells = args.read(0, as_cells), marks = args.read(1, as_list);
  if (cells->size() != marks->size()) {
    fail(fmt::format("`paint` needs one mark per cell, but has {} for {}",
                     counted(marks->size(), "mark"), counted(cells->size(), "cell")));
  }
  return list_of(session.budget, cells->size(), [&](std::size_t i) {
    const Value mark = value_of(constant_key(session, (*marks)[i], "a mark"));
    return place_at(cells->cell(i).at(), add_mark(session, {mark}));
  });
}

Value call_groups(const Arguments& args) {
  return groups_of(args.session, *args.read(0, as_cells));
}

Value call_marked(const Arguments& args) {
  const ListPtr cells = args.read(0, as_cells), groups = groups_of(args.session, *cells);
  const std::map<Key, std::size_t>& group_of_mark = cells->memo().group_of_mark;
  const auto found = group_of_mark.find(args.read(1, constant_key, "a mark"));
  if (found == group_of_mark.end()) return list_of(args.session.budget, {});
  return (*groups)[found->second];
}

Value call_parts(const Arguments& args) {
  Session& session = args.session;
  const std::vector<Place> places = distinct_places(session, *args.read(0, as_cells));
  session.budget.work(64 * places.size());
  std::vector<bool> taken(places.size());
  ListBuilder parts(session.budget);
  for (std::size_t first = 0; first < places.size(); ++first) {
    if (taken[first]) continue;
    taken[first] = true;
    const Key mark = read_mark(session, places[first]);
    std::vector part{first};
    for (std::size_t i = 0; i < part.size(); ++i) {
      for (const Point next : session.lattice().neighbours(places[part[i]].at())) {
        const auto found = std::ranges::lower_bound(places, next, {}, &Place::at);
        if (found == places.end() || found->at() != next) continue;
        const std::size_t index = found - places.begin();
        if (taken[index] || read_mark(session, *found) != mark) continue;
        taken[index] = true;
        part.push_back(index);
      }
    }
    std::ranges::sort(part);
    parts.add(list_of(session.budget, part.size(), [&](std::size_t i) { return places[part[i]]; }));
  }
  return parts.finish();
}

Value call_checked(const Arguments& args) {
  constexpr std::size_t kMostShown = 12;
  Session& session = args.session;
  const ListPtr cells = args.read(0, as_cells), marks = args.read(1, as_list);
  session.budget.foresee(64 * marks->size());
  session.budget.work(8 * (cells->size() + marks->size()));
  std::set<Key> known;
  for (const Value& mark : *marks) known.insert(constant_key(session, mark, "a mark"));
  for (std::size_t i = 0; i < cells->size(); ++i) {
    const Place& place = cells->cell(i);
    const Key mark = read_mark(session, place);
    if (mark == Key{true, 0} || known.contains(mark) || session.is_probe(mark)) continue;
    const Span typed = session.marks[place.mark].span;
    const auto shown = [&](std::size_t k) { return brief(session, (*marks)[k]); };
    fail_at(typed.file.valid() ? typed : session.here,
            fmt::format("the mark {} at {} means nothing there", brief(session, value_of(mark)),
                        point_name(session.model, place.at())),
            (marks->empty() ? "no mark may stand there"
                            : "it may be " + elided(marks->size(), kMostShown, shown)) +
                "; a blank is `.`");
  }
  return cells;
}

Value call_polyforms(const Arguments& args) {
  Session& session = args.session;
  const Integer size = args.read(0, constant_count, "the size of a shape", 1);
  if (size > limits::kBoardCells) refuse_over("each of these shapes", limits::kBoardCells, "cell");
  const Lattice& lattice = session.lattice();
  const Turning turning =
      args.size() == 2 ? turning_named(session.text(args.read(1, constant_text, "a turning").id))
                       : default_turning(lattice);
  ListPtr& shapes =
      session.remembered[fmt::format("polyforms {} {}", size.small(), static_cast<int>(turning))];
  if (shapes) return shapes;
  constexpr std::uint64_t kStepsPerCell = 5;
  const auto charge = [&](std::uint64_t cells) { session.budget.work(kStepsPerCell * cells); };
  ListBuilder all(session.budget);
  for (const Shape& shape : polyforms(lattice, size.small(), turning, charge)) {
    all.add(list_of(session.budget, shape.size(), [&](auto i) { return place_at(shape[i].at); }));
  }
  return shapes = all.finish();
}

constexpr Builtin kShapeBuiltins[] = {
    {"pentominoes", 0, 0, call_set<kPentominoes>},
    {"tetrominoes", 0, 0, call_set<kTetrominoes>},
    {"box(w, h[, d])", 2, 3, call_box},
    {"shift(cells, dx, dy[, dz])", 3, 4, call_shift},
    {"picture(string)", 1, 1, call_picture},
    {"positions(picture)", 1, 1, call_positions},
    {"inside(c, cells)", 2, 2, call_inside, true},
    {"at(cells, x, y[, z])", 3, 4, call_at},
    {"paint(cells, marks)", 2, 2, call_paint},
    {"groups(cells)", 1, 1, call_groups},
    {"parts(cells)", 1, 1, call_parts},
    {"marked(cells, m)", 2, 2, call_marked},
    {"checked(cells, marks)", 2, 2, call_checked},
    {"polyforms(n[, turning])", 1, 2, call_polyforms},
};

}  // namespace

std::span<const Builtin> shape_builtins() { return kShapeBuiltins; }

}  // namespace pzl::lang
