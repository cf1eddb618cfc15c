#pragma once

#include <string>

#include "cli/flags/flags.hpp"

namespace pzl {

// "pzl 1.2.3".
std::string_view version_text();
std::string general_help();
std::string verb_help(const Verb& verb);

}  // namespace pzl
