// Sudoku files: one puzzle a line, or 9 by 9 grids.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "dsl/formats/lines.hpp"
#include "dsl/formats/sudoku_columns.hpp"
#include "dsl/load.hpp"

namespace pzl {

// Gives each puzzle as a picture of 81 marks, in which all but 1 to 9 are blanks. Reading throws
// what LineReader throws.
class SudokuReader {
 public:
  SudokuReader(std::string name, ByteSource source) : lines_(std::move(name), std::move(source)) {}

  const std::string& name() const { return lines_.name(); }

  // As LineReader::next. A file that has no puzzle, or is ambiguous, throws Refusal.
  std::optional<PuzzleLine> next(bool may_wait = true);

  // Whether the file is one grid and nothing else. It reads ahead, and loses nothing.
  bool is_one_grid();

 private:
  struct GridRow {
    std::uint64_t number = 0;
    std::string text, cells;
    bool after_gap = false;
    std::optional<FileFault> fault;
  };

  struct KeptLine {
    std::uint64_t number = 0;
    std::string text;

    TextLine line() const { return {number, text}; }
  };

  bool look_ahead(std::size_t lines, bool may_wait);
  void hold(const TextLine& line);
  void release_held();
  bool held_starts_with_header() const;
  void read_line(const TextLine& line, bool may_hold);
  bool read_count(const TextLine& line);
  void check_count();
  void read_puzzle(const TextLine& line, lang::SudokuLine& read);
  void read_title(const TextLine& line);
  void add_row(GridRow row);
  bool gaps_are_regular() const;
  void drop_rule_rows();
  void end_grid(std::size_t rows);
  void add_puzzle(const TextLine& line, std::string cells);
  void add_fault(std::uint64_t number, FileFault fault);
  void warn(const TextLine& line, std::string_view place, std::string message, std::string help);

  LineReader lines_;
  std::deque<PuzzleLine> ready_;
  std::vector<GridRow> rows_;   // Of the grid being read.
  std::uint64_t grid_end_ = 0;  // The last line of the last grid.
  bool found_any_ = false, in_list_ = false, after_gap_ = false, in_other_section_ = false;
  bool titled_ = false, warned_of_rival_ = false, warned_of_solution_ = false;
  std::vector<std::pair<std::uint64_t, FileFault>> titles_;  // To report, should a list follow.
  lang::SudokuColumns columns_;
  // A row that reads 1 to 9 may number the columns. It waits here, with the rows that follow it.
  std::vector<KeptLine> held_;
  std::vector<std::string> held_rows_;
  std::optional<KeptLine> count_;  // The line that says how many puzzles follow.
  std::uint64_t puzzles_ = 0;      // Bad ones too.
  std::string last_puzzle_;
};

// The next line that is a puzzle, or that should have been one.
std::optional<PuzzleLine> next_sudoku(SudokuReader& reader);

// The puzzle of a line, or its fault. A line with neither gives the bare rules.
Loaded load_sudoku(const std::string& name, const PuzzleLine& line, const LoadOptions& options);
// One puzzle of the file, from 1. With no `problem` it is the first, with a warning if more follow.
Loaded load_sudoku(SudokuReader& reader, const LoadOptions& options,
                   std::optional<std::size_t> problem);

// A puzzle as choices in the model of the bare rules.
void read_sudoku_givens(std::string_view picture, Part& givens);

}  // namespace pzl
