#include <fmt/core.h>

#include <algorithm>

#include "base/mapped.hpp"
#include "base/wording.hpp"
#include "dsl/fault.hpp"
#include "dsl/statements/statements.hpp"
#include "dsl/values/cells.hpp"
#include "dsl/values/coerce.hpp"
#include "dsl/values/describe.hpp"
#include "engine/model/names.hpp"
#include "engine/model/visible.hpp"

namespace pzl::lang {
namespace {

constexpr std::uint64_t kPieceBytes = 256;
constexpr std::uint64_t kShapeCellBytes = 32;

// More copies than any board has cells are all the same to a search.
std::uint32_t copy_count(const Integer& copies) {
  return static_cast<std::uint32_t>(std::min<std::int64_t>(copies.small(), INT32_MAX));
}

void read_copies(Session& session, const Value& value, Piece& piece) {
  constexpr std::string_view kRole = "the number of copies";
  if (!value.is_listlike()) {
    piece.fewest = piece.most = copy_count(constant_count(session, value, kRole));
    return;
  }
  const ListPtr list = as_list(session, value);
  if (list->empty()) {
    session.warn(session.here, "this range of copies is empty, so there is no solution");
    piece.most = 0;
    return;
  }
  const Integer fewest = constant_count(session, (*list)[0], kRole);
  for (std::size_t i = 1; !list->is_range() && i < list->size(); ++i) {
    if (constant_count(session, (*list)[i], kRole) != fewest + i) {
      fail_kind(session, "a number, a range such as `0..2`, or `any`", value);
    }
  }
  piece.fewest = copy_count(fewest);
  piece.most = copy_count(fewest + (list->size() - 1));
}

// The index of the board value that a cell's mark stands for.
std::uint32_t put_of(Session& session, Place place) {
  const Model& model = session.model;
  if (!model.has_values()) return ShapeCell::kNoValue;
  const Domain& domain = model.domains[model.board_domain];
  const Key mark = read_mark(session, place);
  if (place.mark == 0 || mark.is_text != (domain.sort == Sort::Text)) return ShapeCell::kNoValue;
  const SlotValue value = domain.find(mark.number);
  return value == kOpen ? ShapeCell::kNoValue : value;
}

}  // namespace

Piece Pieces::read_options(const Syntax& statement, std::span<const Syntax> options) {
  Piece piece;
  piece.span = statement.span;
  piece.turning = default_turning(session_.lattice());
  for (const Syntax& option : options) {
    if (option.lead != token("copies")) {
      piece.turning = turning_named(kSpellings[option.first]);
    } else if (option.form == Form::Word && option.first == token("any")) {
      piece.fewest = 0;
      piece.most = Piece::kAny;
    } else {
      read_copies(session_, evaluator_.evaluate(option), piece);
    }
  }
  return piece;
}

void Pieces::note_whether_helper(const Syntax& statement) {
  if (model_.has_pieces() && model_.helper_pieces != statement.is_helper()) {
    fail_at(statement.span, "the pieces of a puzzle are all helpers or none",
            "put `helper` before every `piece` and `pieces` line, or before none",
            {model_.pieces[0].span,
             model_.helper_pieces ? "this one is a helper" : "this one is no helper"});
  }
  model_.helper_pieces = statement.is_helper();
}

void Pieces::declare_piece(const Syntax& statement) {
  note_whether_helper(statement);
  const Syntax& named = statement[0];
  std::string name;
  if (named.form == Form::Name && named.lead != token("(")) {
    name = evaluator_.name_of(named);
  } else {
    name = bare_literal(
        session_, value_of(constant_key(session_, evaluator_.evaluate(named), "a piece's name")));
    if (name.empty()) fail("a piece's name cannot be empty");
  }
  const ListPtr cells = as_cells(session_, evaluator_.evaluate(statement[1]));
  Piece piece = read_options(statement, statement.children().subspan(2));
  session_.here = statement[1].span;
  add(std::move(piece), session_.intern(name), *cells, true);
}

void Pieces::declare_pieces(const Syntax& statement) {
  note_whether_helper(statement);
  const Value value = evaluator_.evaluate(statement[0]);
  const ListPtr list = value.is<ListPtr>() ? as_list(session_, value) : as_cells(session_, value);
  const Piece options = read_options(statement, statement.children().subspan(1));
  session_.here = statement[0].span;
  if (list->empty()) session_.warn(session_.here, "this list is empty, so it adds no piece");
  if (!list->has_only_cells()) {
    for (const Value& entry : *list) {
      if (entry.is<Place>()) fail("this list mixes cells with lists of cells");
      const ListPtr cells = as_cells(session_, entry);
      TextId name;
      while (named_.contains(name = session_.intern(std::to_string(++last_number_)))) continue;
      add(options, name, *cells, true);
    }
    return;
  }
  const ListPtr groups = groups_of(session_, *list);
  for (const Value& group : *groups) {
    const List& cells = *group.get<ListPtr>();
    const std::string name = bare_literal(session_, value_of(read_mark(session_, cells.cell(0))));
    if (name.empty()) {
      fail("`pieces` names each piece by its mark, but some of these cells have none",
           "for one piece write `piece NAME CELLS`; for several, give a list of lists of cells");
    }
    add(options, session_.intern(name), cells, false);
  }
}

void Pieces::add(Piece piece, TextId name, const List& cells, bool marks_are_values) {
  const std::string shown = in_backticks(session_.text(name));
  if (const auto earlier = named_.find(name); earlier != named_.end()) {
    fail_repeated(piece.span, model_.pieces[earlier->second].span,
                  "there is already a piece " + shown,
                  "give each piece its own name, as in `piece (k) ...`, or write `copies 2`");
  }
  if (cells.empty()) fail(fmt::format("the piece {} has no cells", shown));
  std::vector<Place> places = distinct_places(session_, cells);
  session_.budget.hold(kPieceBytes + 16 * places.size());
  for (Place& place : places) {
    need_lattice_cell(session_, place.at());
    if (!marks_are_values) place.mark = MarkId(0);
  }
  Foresight& known = session_.foresight;
  if (name > known.highest_piece_name || places.size() > known.largest_piece) {
    known.highest_piece_name = std::max(known.highest_piece_name, name);
    known.largest_piece = std::max(known.largest_piece, places.size());
    session_.foresight_fell_short |= session_.first_piece_query.file.valid();
  }
  if (std::exchange(known.piece_sizes[name], places.size()) != places.size())
    session_.foresight_fell_short |= session_.sought_pieces.contains(name);
  piece.name = name;
  named_.emplace(name, PieceId(model_.pieces.size()));
  model_.pieces.push_back(std::move(piece));
  cells_.push_back(std::move(places));
}

void Pieces::declare_optional(const Syntax& statement) {
  optional_.emplace_back(statement[0].span, as_cells(session_, evaluator_.evaluate(statement[0])));
  session_.budget.hold(32);
}

void Pieces::check_used_names() const {
  for (const auto& [name, span] : session_.sought_pieces) {
    if (named_.contains(name)) continue;
    const auto names = mapped(model_.pieces, [&](const Piece& piece) {
      return std::string_view(session_.text(piece.name));
    });
    fail_at(span, "the puzzle has no piece " + in_backticks(session_.text(name)),
            guess_or(session_.text(name), names, "`used` takes the name in a `piece` line"));
  }
}

void Pieces::check_puts(const Piece& piece) const {
  if (model_.helper_pieces || has_visible_values(model_)) return;
  for (const ShapeCell& cell : piece.shape) {
    if (cell.put == ShapeCell::kNoValue) continue;
    fail_at(piece.span,
            fmt::format("the piece {} is no helper, but the values that it puts on the board are",
                        in_backticks(session_.text(piece.name))),
            "take `helper` off the values, or make the pieces helpers too",
            {model_.values_span, "the values are declared here"});
  }
}

void Pieces::mark_optional_cells() {
  for (const auto& [span, cells] : optional_) {
    session_.here = span;
    const Region& region = session_.need_board().region;
    session_.budget.work(2 * cells->size());
    for (std::size_t i = 0; i < cells->size(); ++i) {
      const Point at = cells->cell(i).at();
      const CellId cell = region.find(at);
      if (!cell.valid()) fail("the optional cell " + point_name(model_, at) + " is off the board");
      model_.cells[cell].optional = true;
    }
    if (!model_.has_pieces()) {
      session_.warn(
          span, "`optional` is about cells that pieces need not cover, and there are no pieces");
    }
  }
}

void Pieces::give_shapes() {
  const Lattice& lattice = model_.lattice;
  const auto by_orientations = [](const Piece* a, const Piece* b) {
    return a->orientations < b->orientations;
  };
  std::set<const Piece*, decltype(by_orientations)> distinct;
  for (std::size_t i = 0; i < model_.pieces.size(); ++i) {
    Piece& piece = model_.pieces[i];
    session_.here = piece.span;
    const std::uint64_t images = piece.turning == Turning::Fixed ? 1 : lattice.motion_count();
    session_.budget.work(4 * images * (cells_[i].size() + 2));
    session_.budget.foresee(kShapeCellBytes * images * cells_[i].size());
    for (const Place& place : cells_[i])
      piece.shape.push_back({place.at(), put_of(session_, place)});
    check_puts(piece);
    piece.shape = normalised(lattice, std::move(piece.shape));
    piece.orientations = orientations(lattice, piece.shape, piece.turning);
    session_.budget.hold(kShapeCellBytes * (piece.orientations.size() + 1) *
                         (piece.shape.size() + 1));
    if (const auto twin = distinct.insert(&piece); !twin.second && !model_.helper_pieces) {
      const Piece& first = **twin.first;
      session_.warn(piece.span,
                    fmt::format("the pieces {} and {} have the same shape, so swapping them counts "
                                "as another solution",
                                in_backticks(session_.text(first.name)),
                                in_backticks(session_.text(piece.name))),
                    "if they are interchangeable, declare one piece with `copies 2`");
    }
  }
}

void Pieces::finish() {
  if (session_.puzzle_uncertain) return;
  check_used_names();
  mark_optional_cells();
  if (!model_.has_pieces()) {
    model_.helper_pieces = false;
    if (session_.first_piece_query.file.valid()) {
      session_.warn(session_.first_piece_query, "this asks about pieces, and the puzzle has none");
    }
    return;
  }
  if (!session_.board) {
    fail_at(model_.pieces[0].span, "pieces need a board to cover",
            "add a line such as `board box(4, 4)`");
  }
  give_shapes();
  place_pieces(session_);
}

}  // namespace pzl::lang
