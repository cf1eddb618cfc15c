// What people type out of habit from other languages, and what to write here instead.
#pragma once

#include <string>
#include <string_view>

namespace pzl::lang {

// Each gives the cure for a text in that role, or "" if it is no known habit.
std::string operator_habit(std::string_view typed);
std::string statement_habit(std::string_view typed);
std::string name_habit(std::string_view typed);

// Our spelling of an operator that can just be swapped for it; "" for any other text.
std::string_view our_operator(std::string_view typed);
// The same for a function, but any other name stays as it is.
std::string_view our_function(std::string_view typed);
// A `def` line that does what MiniZinc's function of this name does, with indices from 0; or "".
std::string function_definition(std::string_view name);

}  // namespace pzl::lang
