// What the readers of other formats share.
#pragma once

#include <string>
#include <string_view>

#include "dsl/load.hpp"

namespace pzl::lang {

// A load that failed for this one reason.
Loaded failed_load(Diagnostic error, std::vector<SourceFile> files = {});

// "--problem 4, but `tray.xmpuzzle` holds only 3 problems".
Diagnostic no_such_problem(const std::string& name, std::size_t wanted, std::size_t held);

// Loads the .pzl text that the file `name` was translated to. The text's warnings are dropped, as
// they are not the user's to mend.
Loaded load_translation(const std::string& name, std::string text, const LoadOptions& options);

// A .pzl string. The language has no escapes, so what a string cannot hold is replaced.
std::string pzl_string(std::string_view text);

// A .pzl list of these entries, with so many on a line.
std::string pzl_list(const std::vector<std::string>& entries, std::size_t per_line);

}  // namespace pzl::lang
