#pragma once

#include <string>
#include <vector>

#include "cli/flags/flags.hpp"

namespace pzl {

// Both throw UsageError or Refusal, with a guess at what was meant.
const Verb& parse_verb(const std::string& word);
Options parse_options(const Verb& verb, std::span<const std::string> arguments);

}  // namespace pzl
