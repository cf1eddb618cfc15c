// A load for an editor. It reads on past an open bracket, keeps what it has found when it is
// stopped, and tells what the names stood for.
#pragma once

#include <map>

#include "dsl/load.hpp"

namespace pzl {

enum class Purpose {
  Puzzle,  // It has a `puzzle` or an `expect` line.
  Rules,   // It has neither, so it may be meant for `use`.
  Form,    // Such rules with a param that is a string, a picture or a list: a mere sample.
};

struct Inspection {
  // What one declaration gave its name. In a loop or a function that happens many times.
  struct Values {
    std::string kind;                // Of the first: "a list of 9 cells".
    std::vector<std::string> first;  // The first few that differ, each cut short.
    std::size_t times = 0;
    bool has_more = false;
  };
  struct NamedCell {
    Span mark;
    std::string position;
  };
  struct Use {
    Span line;
    FileId file;
  };
  using Start = std::pair<std::uint32_t, std::uint32_t>;  // A file, and an offset in it.

  std::vector<Input> files;  // By FileId.
  std::vector<Diagnostic> diagnostics;
  std::vector<Param> params;
  bool has_all_params = false;
  std::map<Start, Values> values;  // By the declared name.
  std::vector<Use> uses;           // Those that read a file.
  std::map<std::string, NamedCell, std::less<>> cells;
};

// Throws std::bad_alloc, and Stopped if it is stopped while no file is being read.
Inspection inspect(const Input& input, Purpose purpose, const FileReader& files, const Stop& stop);

}  // namespace pzl
