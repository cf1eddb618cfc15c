// Which field of a row is the puzzle, in a table of sudokus.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dsl/formats/sudoku_line.hpp"

namespace pzl::lang {

// The puzzle is the field with blanks. Where that does not settle it, the header's names do.
class SudokuColumns {
 public:
  // For words above the first puzzle. Gives whether they are a table's header.
  bool read_header(std::string_view text);
  // Whether this is the header again, with its columns in any order. If so, it takes over.
  bool read_repeated_header(std::string_view text);
  // The field that the header calls the puzzle, if this row leaves it empty.
  std::optional<std::string_view> empty_puzzle_field(std::string_view text) const;

  struct Pick {
    std::string_view rival;     // A field that looks as much like the puzzle, if there is one.
    bool is_ambiguous = false;  // There is a header, and it does not choose between them.
  };
  // Gives the line the cells of one of its `grids`, or a fault.
  Pick pick(std::string_view text, SudokuLine& line);

  // For a row that only labels 9 or 81 columns, as "0,1,2,..." and "id,c1,c2,..." do. If there is
  // one more column before them, it labels the rows, and `without_label` takes it off.
  static bool are_labels(std::string_view text);
  void read_labels(std::string_view text);
  std::string_view without_label(std::string_view text) const;

 private:
  // None, unless the row has one for each of the header's names.
  std::vector<std::string_view> fields_of(std::string_view text) const;

  char separator_ = ' ';
  std::vector<std::string> names_;
  std::vector<std::size_t> ranks_;     // Per name. The lowest is the likeliest to mean the puzzle.
  std::optional<std::size_t> column_;  // The named one that earlier rows had their puzzles in.
  bool names_both_ = false;            // The header names a puzzle and a solution.
  bool had_both_ = false;              // A row has had a puzzle and a full grid.
  std::size_t labelled_fields_ = 0;
};

}  // namespace pzl::lang
