// Puts the lines of a sudoku file together into puzzles. A damaged grid is reported, and the next
// one is read afresh: rows of two grids are never joined.
#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "base/mapped.hpp"
#include "base/wording.hpp"
#include "dsl/formats/sudoku.hpp"
#include "dsl/formats/sudoku_line.hpp"

namespace pzl {
namespace {

using Kind = lang::SudokuLine::Kind;

constexpr std::size_t kBandRows = 3;
constexpr std::size_t kMostTitleWarnings = 100;
constexpr std::size_t kMostHeldLines = 100'000;

bool is_all(std::string_view cells, char mark) {
  return !cells.empty() && cells.find_first_not_of(mark) == std::string_view::npos;
}

bool names_puzzle_section(std::string_view text) {
  return text.find("[Puzzle]") != std::string_view::npos ||
         text.find("[puzzle]") != std::string_view::npos ||
         text.find("[PUZZLE]") != std::string_view::npos;
}

// Beside another kind of blank, an X is more likely a slip. This gives the first one in `part`.
std::optional<FileFault> stray_x(const std::string& file, const TextLine& line,
                                 std::string_view part, std::string_view cells) {
  const std::size_t at = std::min(part.find('x'), part.find('X'));
  if (at == std::string_view::npos || cells.find_first_of(".0_*- ") == std::string_view::npos) {
    return std::nullopt;
  }
  return fault_in_line(file, line, part.substr(at, 1),
                       in_backticks(part.substr(at, 1)) +
                           " is a blank only in a puzzle that has no other kind of blank");
}

bool completes(std::string_view solution, std::string_view puzzle) {
  return lang::is_full_sudoku(solution) && solution != puzzle &&
         std::ranges::equal(solution, puzzle, [](char digit, char given) {
           return digit == given || given < '1' || given > '9';
         });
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
      held_.empty() ? read_line(*line, true) : hold(*line);
    } else if (may_wait && !held_.empty()) {
      release_held();
    } else if (may_wait && !rows_.empty()) {
      end_grid(rows_.size());
    } else if (may_wait && !found_any_) {
      throw Refusal('`' + name() + "` holds no sudoku: no line of 81 cells, and no 9 by 9 grid");
    } else if (may_wait && count_) {
      check_count();
    } else {
      return false;
    }
  }
  return true;
}

// The rows end at words, or at a gap after a whole grid. Blank lines may also follow every row.
void SudokuReader::hold(const TextLine& line) {
  lang::SudokuLine read = lang::classify_sudoku_line(line.text);
  const auto is_blank = [&](const KeptLine& kept) {
    return lang::classify_sudoku_line(kept.text).kind == Kind::Blank;
  };
  const bool at_gap = read.kind == Kind::Blank && held_.size() > 1 &&
                      held_rows_.size() >= lang::kSudokuSide &&
                      (!is_blank(held_[1]) || is_blank(held_.back()));
  const bool is_row = read.kind == Kind::Row || read.kind == Kind::BadRow;
  held_.push_back({line.number, std::string(line.text)});
  if (is_row) held_rows_.push_back(std::move(read.cells));
  const bool goes_on = is_row || read.kind == Kind::Blank || read.kind == Kind::Ignored;
  if (at_gap || !goes_on || held_.size() == kMostHeldLines) release_held();
}

void SudokuReader::release_held() {
  const bool has_header = held_starts_with_header();
  if (has_header) {
    rows_.clear();
    columns_.read_labels(held_.front().text);
  }
  for (std::size_t i = has_header ? 1 : 0; i < held_.size(); ++i) read_line(held_[i].line(), false);
  held_.clear();
  held_rows_.clear();
}

// It does if whole grids are left without it.
bool SudokuReader::held_starts_with_header() const {
  std::vector<std::string_view> rows(held_rows_.begin(), held_rows_.end());
  for (const char blank : {'-', ' '}) {
    const auto is_bare = [&](std::string_view row) { return is_all(row, blank); };
    const auto has_blank = [&](std::string_view row) {
      return !is_bare(row) && row.find(blank) != std::string_view::npos;
    };
    if (std::ranges::none_of(rows, has_blank)) std::erase_if(rows, is_bare);
  }
  if (held_.size() < kMostHeldLines) {
    if (rows.size() < lang::kSudokuSide || rows.size() % lang::kSudokuSide == 0) return false;
    // An empty tenth row may be the gap after a grid.
    if (rows.size() % lang::kSudokuSide == 1 && !is_all(rows[lang::kSudokuSide], ' ')) return true;
  }
  throw Refusal(fmt::format(
      "{}:{}: this line may number the columns or be the first row of a grid, and the rows after "
      "it do not tell which: delete it if it is a header, or put a blank line after its grid",
      name(), held_.front().number));
}

void SudokuReader::read_line(const TextLine& line, bool may_hold) {
  lang::SudokuLine read = lang::classify_sudoku_line(columns_.without_label(line.text));
  after_gap_ = after_gap_ || read.kind == Kind::Blank;
  if (read.kind == Kind::Blank || read.kind == Kind::Ignored) return;
  const auto is_empty = [](const GridRow& row) { return is_all(row.cells, ' '); };
  const bool may_be_header = !in_list_ && !in_other_section_ &&
                             std::ranges::all_of(rows_, is_empty) && read.kind != Kind::Puzzle &&
                             (after_gap_ || titled_ || !found_any_ || !rows_.empty());
  if (may_be_header && read.kind == Kind::Row) {
    const bool counts_up = read.cells == "123456789" || read.cells == "012345678";
    if (may_hold && counts_up && read.place.size() + 1 >= 2 * lang::kSudokuSide) {
      held_rows_ = mapped(rows_, &GridRow::cells);
      return hold(line);
    }
  } else if (may_be_header) {
    if (lang::SudokuColumns::are_labels(line.text)) {
      rows_.clear();
      return columns_.read_labels(line.text);
    }
    if (read_count(line)) return;
  }

  const bool after_gap = std::exchange(after_gap_, false);
  const bool is_row = read.kind == Kind::Row || (read.kind == Kind::BadRow && !in_list_);
  if (!is_row) end_grid(rows_.size());
  // Sections such as [State] hold a player's progress, not the puzzle.
  if (read.kind == Kind::Section && !in_list_) in_other_section_ = !names_puzzle_section(line.text);
  if (in_other_section_) return;

  if (read.kind == Kind::Puzzle) read_puzzle(line, read);
  std::optional<FileFault> fault;
  if (!read.fault.empty()) fault = fault_in_line(name(), line, read.place, read.fault);
  if (is_row) {
    add_row({line.number, std::string(line.text), read.cells, after_gap, std::move(fault)});
  } else if (fault) {
    add_fault(line.number, std::move(*fault));
  } else if (read.kind == Kind::Title || (read.kind == Kind::Section && in_list_)) {
    read_title(line);
  }
}

// A short number before the first puzzle, alone on its line.
bool SudokuReader::read_count(const TextLine& line) {
  constexpr std::size_t kMostDigits = 7;
  const std::string_view text = without_trailing_space(line.text);
  const std::size_t begin = text.find_first_not_of(" \t\"");
  const std::string_view digits = text.substr(begin, text.find_last_not_of(" \t\",;") + 1 - begin);
  if (found_any_ || count_ || columns_.empty_puzzle_field(text) || digits.size() > kMostDigits ||
      digits.starts_with('0') || digits.find_first_not_of("0123456789") != std::string_view::npos) {
    return false;
  }
  count_ = {line.number, std::string(digits)};
  return true;
}

void SudokuReader::check_count() {
  const KeptLine count = *std::exchange(count_, std::nullopt);
  if (count.text == std::to_string(puzzles_)) return;
  warn(count.line(), count.text,
       "this was taken for the number of puzzles, but the file has " + with_commas(puzzles_), {});
}

// Leaves a fault in `read` if the puzzle's own field is bad.
void SudokuReader::read_puzzle(const TextLine& line, lang::SudokuLine& read) {
  for (auto& [number, fault] : titles_) add_fault(number, std::move(fault));
  titles_.clear();
  in_list_ = true;
  if (!read.grids.empty()) {
    const auto [rival, is_ambiguous] = columns_.pick(line.text, read);
    if (is_ambiguous) {
      throw Refusal(fmt::format(
          "{}:{}: two columns hold sudokus with blanks, and the header does not tell which to "
          "solve: call only that one `puzzle`",
          name(), line.number));
    }
    if (!rival.empty() && !std::exchange(warned_of_rival_, true)) {
      warn(line, rival, "this field holds a sudoku with blanks, but another is read as the puzzle",
           "to read this one, call its column `puzzle` in a header row");
    }
  }
  if (!read.fault.empty()) return;
  if (std::optional<FileFault> fault = stray_x(name(), line, read.place, read.cells)) {
    return add_fault(line.number, std::move(*fault));
  }
  add_puzzle(line, std::move(read.cells));
}

void SudokuReader::read_title(const TextLine& line) {
  if (in_list_ && columns_.read_repeated_header(line.text)) return;
  FileFault fault = fault_in_line(name(), line, line.text, "this line is not a sudoku");
  if (in_list_) return add_fault(line.number, std::move(fault));
  if (!columns_.empty_puzzle_field(line.text)) {
    // One title and a header are usual. More may be puzzles gone wrong.
    const bool is_header = columns_.read_header(line.text);
    if (!std::exchange(titled_, true) || is_header) return;
    fault.diagnostic.severity = Diagnostic::Severity::Warning;
    fault.diagnostic.message += ", and is taken for part of the header";
  }
  if (fault.diagnostic.is_error() || titles_.size() < kMostTitleWarnings) {
    titles_.emplace_back(line.number, std::move(fault));
  }
}

void SudokuReader::add_row(GridRow row) {
  // A spreadsheet saves the blank line after a grid as a row of empty cells.
  const bool follows_grid = rows_.empty() && grid_end_ > 0 && row.number == grid_end_ + 1;
  if (is_all(row.cells, ' ') && (follows_grid || (in_list_ && rows_.empty()))) {
    after_gap_ = true;
    return;
  }
  titles_.clear();
  titled_ = false;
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

// "---|---|---" is a row of blanks only in a grid whose other rows also have "-" for a blank, and a
// row of empty fields is none among rows that write their blanks.
void SudokuReader::drop_rule_rows() {
  const auto is_dashes = [](const GridRow& row) { return is_all(row.cells, '-'); };
  const auto has_dash_blank = [&](const GridRow& row) {
    return !is_dashes(row) && row.cells.find('-') != std::string::npos;
  };
  if (std::ranges::none_of(rows_, has_dash_blank)) std::erase_if(rows_, is_dashes);
  const auto is_empty = [](const GridRow& row) { return is_all(row.cells, ' '); };
  if (std::ranges::none_of(rows_, is_empty)) return;
  std::string others;
  for (const GridRow& row : rows_) others += is_empty(row) ? "" : row.cells;
  if (others.find(' ') == std::string::npos &&
      others.find_first_not_of("123456789") != std::string::npos) {
    std::erase_if(rows_, is_empty);
  }
}

// The first `rows` rows are all that their grid has.
void SudokuReader::end_grid(std::size_t rows) {
  if (rows == 0) return;
  const std::span<GridRow> grid(rows_.data(), rows);
  const GridRow& first = grid.front();
  std::string cells;
  for (const GridRow& row : grid) cells += row.cells;
  for (GridRow& row : grid) {
    if (row.fault || row.cells.find_first_of("xX") == std::string::npos) continue;
    row.fault = stray_x(name(), {row.number, row.text}, row.text, cells);
  }
  const auto bad = std::ranges::find_if(grid, [](const GridRow& row) { return !!row.fault; });
  if (bad != grid.end()) {
    add_fault(bad->number, *bad->fault);
  } else if (rows == lang::kSudokuSide) {
    add_puzzle({first.number, first.text}, std::move(cells));
  } else if (!is_all(cells, '-') && !is_all(cells, ' ')) {
    add_fault(first.number,
              fault_in_line(name(), {first.number, first.text}, first.text,
                            "the grid that starts here has " + counted(rows, "row") + ", not 9"));
  }
  grid_end_ = grid.back().number;
  rows_.erase(rows_.begin(), rows_.begin() + static_cast<std::ptrdiff_t>(rows));
}

void SudokuReader::add_puzzle(const TextLine& line, std::string cells) {
  if (completes(cells, last_puzzle_) && !std::exchange(warned_of_solution_, true)) {
    warn(line, line.text,
         "this is a solution of the puzzle before it, and is answered as a puzzle too",
         "for one answer per puzzle, take the solutions out of the file");
  }
  last_puzzle_ = cells;
  found_any_ = true;
  ++puzzles_;
  ready_.push_back({line.number, std::move(cells)});
}

void SudokuReader::add_fault(std::uint64_t number, FileFault fault) {
  found_any_ = true;
  puzzles_ += fault.diagnostic.is_error() ? 1 : 0;
  ready_.push_back({number, {}, std::make_shared<const FileFault>(std::move(fault))});
}

void SudokuReader::warn(const TextLine& line, std::string_view place, std::string message,
                        std::string help) {
  FileFault fault = fault_in_line(name(), line, place, std::move(message), std::move(help));
  fault.diagnostic.severity = Diagnostic::Severity::Warning;
  add_fault(line.number, std::move(fault));
}

}  // namespace pzl
