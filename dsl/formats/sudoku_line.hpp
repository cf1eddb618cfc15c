// What one line of a sudoku file is, judged alone.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pzl::lang {

inline constexpr std::size_t kSudokuSide = 9, kSudokuCells = 81;

struct SudokuLine {
  enum class Kind {
    Blank,
    Ignored,  // A comment, or a rule between the rows of a grid.
    Section,  // "[Puzzle]".
    Title,    // Words: a header row, or the name of a grid.
    Remark,   // What qqwing says of a puzzle.
    Row,
    Puzzle,
    BadRow,
    BadPuzzle,
  };

  Kind kind = Kind::Blank;
  std::string cells;  // Of a row or a puzzle, as typed; an empty field is a space.
  // The part to mark and, of a bad line, what is wrong with it.
  std::string_view place;
  std::string fault;
  // Of a puzzle among other fields, in place of `cells`: each field that is meant as a whole grid.
  // At least one is whole.
  std::vector<std::string_view> grids;
};

SudokuLine classify_sudoku_line(std::string_view text);
// One of a line's `grids`, as a puzzle or a bad one.
SudokuLine sudoku_of_field(std::string_view field);

// Digits and blanks.
std::size_t count_sudoku_cells(std::string_view text);
// Whether it is 81 cells; and whether none of them is a blank.
bool is_whole_sudoku(std::string_view field);
bool is_full_sudoku(std::string_view field);

}  // namespace pzl::lang
