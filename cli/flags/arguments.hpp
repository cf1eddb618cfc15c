// Sorts a verb's arguments into flags and operands. This is all that we ask of CLI11: it reads 010
// as octal and wraps -1, so values stay text here.
#pragma once

#include <string>
#include <vector>

#include "cli/flags/tables.hpp"

namespace pzl {

struct SortedArguments {
  struct Use {
    const Flag* flag;
    std::string value;
  };
  std::vector<Use> uses;  // The uses of one flag keep their order.
  std::vector<std::string> operands;
  std::vector<std::string> unknown_flags;
};

// Throws Refusal if a flag lacks its value, or a switch has one.
SortedArguments sort_arguments(const std::vector<const Flag*>& flags,
                               const std::vector<std::string>& arguments);

}  // namespace pzl
