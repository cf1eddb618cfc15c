// What the name after -o promises. One that names no format, such as `out` or `run.log`, is text.
#pragma once

#include <string>

#include "verbs/verbs.hpp"

namespace pzl {

// In lower case, with its dot; ".htm" is ".html". Empty if there is none.
std::string output_extension(const Options& options);

// Throws UsageError if the file would not be of the format that its name says.
void check_output_name(const Verb& verb, const Options& options);

}  // namespace pzl
