// What `pzl make` must know to write in a file: where its pictures are, and what their marks say.
#pragma once

#include <string>
#include <vector>

#include "engine/model/model.hpp"

namespace pzl {

// While it is taken, `?` is a mark that `givens` and `checked` pass over. So a picture that is full
// of them shows where a given could stand, and what it would be about.
struct MarkSurvey {
  // One of the main file.
  struct Picture {
    Span span;                   // Within its quotes.
    bool is_all_givens = false;  // A `givens` line with no `by` takes it just as it is.
  };

  // What the function of `by` gives, where that is a whole number or where it is a string.
  struct Reading {
    NodeId value, is_defined;
    bool is_text = false;
  };

  // A mark of the main file that has reached a `givens` or an `expect` line.
  struct Use {
    std::uint32_t offset = 0;
    Point at;
    CellId cell;  // Not valid off the board.
    bool is_expected = false, is_clue = false;
    std::vector<Reading> readings;  // Of a clue; none if its function fails there.
  };

  // A param's default, and what would stand there to have the effect of -D.
  struct Default {
    Span span;
    std::string replacement;
  };

  std::vector<Picture> pictures;
  std::vector<Use> uses;
  std::vector<Default> defaults;
};

}  // namespace pzl
