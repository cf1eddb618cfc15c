// Puts the lines of a sudoku file together into puzzles. A damaged grid is reported, and the next
// one is read afresh: rows of two grids are never joined.
#include <algorithm>
#include <span>

#include "base/wording.hpp"
#include "dsl/formats/sudoku.hpp"
#include "dsl/formats/sudoku_line.hpp"

namespace pzl {
namespace {

constexpr std::size_t kBandRows = 3;
constexpr std::size_t kMostTitleWarnings = 100;

bool is_all(std::string_view cells, char mark) {
  return !cells.empty() && cells.find_first_not_of(mark) == std::string_view::npos;
}

bool names_puzzle_section(std::string_view text) {
  return text.find("[Puzzle]") != std::string_view::npos ||
         text.find("[puzzle]") != std::string_view::npos ||
         text.find("[PUZZLE]") != std::string_view::npos;
}

}  // namespace

std::optional<PuzzleLine> SudokuReader::next(bool may_wait) {
  if (!look_ahead(1, may_wait)) return std::nullopt;
  PuzzleLine line = std::move(ready_.front());
  ready_.pop_front();
  return line;
}

bool SudokuReader::is_one_grid() {
  return look_ahead(1, true) && !in_list_ && !ready_.front().fault && !look_ahead(2, true);
}

bool SudokuReader::look_ahead(std::size_t lines, bool may_wait) {
  while (ready_.size() < lines) {
    if (const std::optional<TextLine> line = lines_.next(may_wait)) {
      read_line(*line);
    } else if (may_wait && !rows_.empty()) {
      end_grid(rows_.size());
    } else if (may_wait && !found_any_) {
      throw Refusal('`' + name() + "` holds no sudoku: no line of 81 cells, and no 9 by 9 grid");
    } else {
      return false;
    }
  }
  return true;
}

void SudokuReader::read_line(const TextLine& line) {
  using Kind = lang::SudokuLine::Kind;
  lang::SudokuLine read = lang::classify_sudoku_line(line.text);
  after_gap_ = after_gap_ || read.kind == Kind::Blank;
  if (read.kind == Kind::Blank || read.kind == Kind::Ignored) return;
  const bool is_row = read.kind == Kind::Row || (read.kind == Kind::BadRow && !in_list_);
  if (!is_row) end_grid(rows_.size());
  // Sections such as [State] hold a player's progress, not the puzzle.
  if (read.kind == Kind::Section && !in_list_) in_other_section_ = !names_puzzle_section(line.text);
  if (in_other_section_) return;

  std::optional<FileFault> fault;
  if (!read.fault.empty()) fault = fault_in_line(name(), line, read.place, read.fault);
  if (is_row) {
    add_row({line.number, std::string(line.text), read.cells, after_gap_, std::move(fault)});
  } else if (fault) {
    add_fault(line.number, std::move(*fault));
  } else if (read.kind == Kind::Puzzle) {
    // One header row is usual. More may be puzzles gone wrong.
    for (std::size_t i = 1; i < titles_.size(); ++i) add_fault(titles_[i].first, titles_[i].second);
    titles_.clear();
    in_list_ = true;
    add_puzzle(line.number, std::move(read.cells));
  } else if (read.kind == Kind::Title || in_list_) {
    read_title(line);
  }
  after_gap_ = false;
}

void SudokuReader::read_title(const TextLine& line) {
  FileFault fault = fault_in_line(name(), line, line.text, "this line is not a sudoku");
  if (in_list_) return add_fault(line.number, std::move(fault));
  fault.diagnostic.severity = Diagnostic::Severity::Warning;
  fault.diagnostic.message += ", and is taken for part of the header";
  if (titles_.size() < kMostTitleWarnings) titles_.emplace_back(line.number, std::move(fault));
}

void SudokuReader::add_row(GridRow row) {
  // A spreadsheet saves the blank line after a grid as a row of empty cells.
  const bool follows_grid = rows_.empty() && grid_end_ > 0 && row.number == grid_end_ + 1;
  if (is_all(row.cells, ' ') && (follows_grid || (in_list_ && rows_.empty()))) return;
  titles_.clear();
  rows_.push_back(std::move(row));
  if (rows_.size() >= lang::kSudokuSide || (rows_.size() > 1 && rows_.back().after_gap))
    drop_rule_rows();
  if (!gaps_are_regular()) {
    std::size_t last_gap = rows_.size() - 1;
    while (!rows_[last_gap].after_gap) --last_gap;
    end_grid(last_gap);
  }
  if (rows_.size() == lang::kSudokuSide) end_grid(lang::kSudokuSide);
}

// Blank lines come nowhere in a grid, or after each band, or after each row.
bool SudokuReader::gaps_are_regular() const {
  const auto gap_every = [&](std::size_t period) {
    for (std::size_t i = 1; i < rows_.size(); ++i) {
      if (rows_[i].after_gap != (i % period == 0)) return false;
    }
    return true;
  };
  return gap_every(lang::kSudokuSide) || gap_every(kBandRows) || gap_every(1);
}

// "---|---|---" is a row of blanks only in a grid whose other rows also have "-" for a blank.
void SudokuReader::drop_rule_rows() {
  const auto is_dashes = [](const GridRow& row) { return is_all(row.cells, '-'); };
  const auto has_dash_blank = [&](const GridRow& row) {
    return !is_dashes(row) && row.cells.find('-') != std::string::npos;
  };
  if (std::ranges::none_of(rows_, has_dash_blank)) std::erase_if(rows_, is_dashes);
}

// The first `rows` rows are all that their grid has.
void SudokuReader::end_grid(std::size_t rows) {
  if (rows == 0) return;
  const std::span<const GridRow> grid(rows_.data(), rows);
  const GridRow& first = grid.front();
  std::string cells;
  for (const GridRow& row : grid) cells += row.cells;
  const auto bad = std::ranges::find_if(grid, [](const GridRow& row) { return !!row.fault; });
  if (bad != grid.end()) {
    add_fault(bad->number, *bad->fault);
  } else if (rows == lang::kSudokuSide) {
    add_puzzle(first.number, std::move(cells));
  } else if (!is_all(cells, '-') && !is_all(cells, ' ')) {
    add_fault(first.number,
              fault_in_line(name(), {first.number, first.text}, first.text,
                            "the grid that starts here has " + counted(rows, "row") + ", not 9"));
  }
  grid_end_ = grid.back().number;
  rows_.erase(rows_.begin(), rows_.begin() + static_cast<std::ptrdiff_t>(rows));
}

void SudokuReader::add_puzzle(std::uint64_t number, std::string cells) {
  found_any_ = true;
  ready_.push_back({number, std::move(cells)});
}

void SudokuReader::add_fault(std::uint64_t number, FileFault fault) {
  found_any_ = true;
  ready_.push_back({number, {}, std::make_shared<const FileFault>(std::move(fault))});
}

}  // namespace pzl
