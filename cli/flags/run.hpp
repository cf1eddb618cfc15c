#pragma once

#include <string>
#include <vector>

#include "verbs/command/status.hpp"

namespace pzl {

// The whole program, given the arguments after its name.
Status run_pzl(const std::vector<std::string>& arguments);

}  // namespace pzl
