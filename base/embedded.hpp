// Text files compiled into the program by cmake/embed.cmake.
#pragma once

#include <span>
#include <string_view>

namespace pzl {

struct EmbeddedFile {
  std::string_view path;  // Relative to the project: "std/sudoku.pzl".
  std::string_view text;
};

}  // namespace pzl
