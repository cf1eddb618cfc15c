// Reads marked cells as choices of values: for `givens`, `expect PICTURE` and --givens.
#pragma once

#include "dsl/values/session.hpp"
#include "engine/model/part.hpp"

namespace pzl::lang {

struct Given {
  Choice choice;
  Span span;  // Of its mark, or else of the whole expression.
};

// The cells of an expression that is read as givens, before the board need be known.
ListPtr given_cells(Session& session, const Value& value);

// Fails at the first mark that is off the board or is no value.
std::vector<Given> read_givens(Session& session, const List& cells);

}  // namespace pzl::lang
