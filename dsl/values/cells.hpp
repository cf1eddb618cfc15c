// Cells, their marks, and the lists of them that pictures make.
#pragma once

#include "dsl/values/session.hpp"

namespace pzl::lang {

// Throws Refusal if it is out of range.
std::int64_t coordinate(const Integer& number);
// Reads `[x, y]` or `[x, y, z]`.
Point position_of(Session& session, const Value& value, std::size_t axes);
Place place_at(Point point, MarkId mark = MarkId(0));
// Fails unless the position is a cell of the lattice.
void need_lattice_cell(Session& session, Point point);

// The board's own cell if there is one at that position, or else a cell with no mark.
Place board_place(Session& session, Point point);
// The value that the board holds on a cell.
Term value_on(Session& session, Place place);

MarkId add_mark(Session& session, Mark mark);
// The cell's mark, noting that its picture's marks are in use.
Key read_mark(Session& session, Place place);

// The marked cells of a picture. Unless `as_list` has passed it, one may be off the lattice.
ListPtr picture_of(Session& session, const Text& text);
// The same for the text at `source`.
ListPtr picture_at(Session& session, Span source);
// Fails if the list is a picture with a mark off the lattice.
void check_on_lattice(Session& session, const List& list);

// The indices of the cells in reading order; those at one position stay in their own order.
const std::vector<std::uint32_t>& reading_order(Session& session, const List& cells);
// The first of the cells that is at a position.
const Place* find_position(Session& session, const List& cells, Point point);
// The first cell at each position, in reading order.
std::vector<Place> distinct_places(Session& session, const List& cells);
// Those of some cells that are on the board, each once, in board order.
std::vector<CellId> board_cells_among(Session& session, const Value& value);
// Whether one of the cells is at the position, or is the same cell of a board that wraps.
bool lies_among(Session& session, const ListPtr& cells, Point point);
// A list of cells per mark, by first appearance. It fills in the memo's `group_of_mark`.
ListPtr groups_of(Session& session, const List& cells);

// `cell.field`, or `link.ends`
Value cell_field(Session& session, const Value& cell, std::string_view field);

}  // namespace pzl::lang
