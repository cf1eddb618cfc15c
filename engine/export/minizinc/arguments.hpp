// The constant arguments of MiniZinc calls, from the data of nodes.
#pragma once

#include <optional>
#include <string>

#include "engine/export/minizinc/identifiers.hpp"

namespace pzl {

// Of an Op::Table: "[| 1, 2 | 2, 4 |]", without the rows that the bounds rule out. Nothing if that
// is all of them.
std::optional<std::string> rows_argument(const Graph& graph, NodeId table, Identifiers& names);
// Of an Op::Connected: a set of neighbours per operand.
std::string neighbours_argument(const Graph& graph, NodeId connected);
// Of an Op::Agree.
std::string colours_argument(const Graph& graph, NodeId agree);
// Of an Op::Runs: what `regular` takes after its list, for 1 as blank and 2 as filled. Nothing
// unless the lengths are constants that fit the line.
std::optional<std::string> automaton_arguments(const Graph& graph, NodeId runs);

}  // namespace pzl
