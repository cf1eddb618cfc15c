#include "dsl/formats/sudoku_line.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "dsl/formats/lines.hpp"

namespace pzl::lang {
namespace {

using LineKind = SudokuLine::Kind;

constexpr std::string_view kFieldEnds = ",;:|\t \"'#";
// A field this long is meant as a puzzle, and not as its number or name.
constexpr std::size_t kLongField = 40;
// How qqwing's remarks begin, after any number.
constexpr std::string_view kQqwingRemarks[] = {"The solution to the puzzle is",
                                               "There are ",
                                               "Puzzle has no solution",
                                               "Puzzle is not possible",
                                               "Time: ",
                                               "Number of ",
                                               "Difficulty: ",
                                               "Round: ",
                                               "No solve instructions",
                                               "puzzle generated in",
                                               "puzzles generated in",
                                               "puzzle solved in",
                                               "puzzles solved in"};

// Every byte of a long list is looked up here.
constexpr auto kIsSudokuCell = [] {
  std::array<bool, 256> table{};
  for (const char mark : std::string_view("123456789.0_*-xX"))
    table[static_cast<unsigned char>(mark)] = true;
  return table;
}();

bool is_sudoku_cell(char mark) { return kIsSudokuCell[static_cast<unsigned char>(mark)]; }

bool is_one_of(char32_t code, std::string_view marks) {
  return code < 0x80 && marks.find(static_cast<char>(code)) != std::string_view::npos;
}

bool is_decoration(char32_t code) {
  const bool draws_boxes = code >= 0x2500 && code <= 0x257F;
  return is_one_of(code, ",;:|!\"'") || is_space(code) || is_invisible(code) || draws_boxes;
}

bool starts_with_puzzle(std::string_view text) {
  if (!is_whole_sudoku(text.substr(0, kSudokuCells))) return false;
  if (text.size() == kSudokuCells) return true;
  const char32_t after = character_at(text, kSudokuCells).code;
  return is_one_of(after, kFieldEnds) || is_space(after) || is_invisible(after);
}

std::string_view without_decoration(std::string_view text) {
  while (!text.empty() && is_decoration(character_at(text, 0).code)) {
    text.remove_prefix(character_at(text, 0).size);
  }
  return text;
}

// A spreadsheet's row, with a field per cell and empty fields for the blanks.
std::optional<std::string> cells_by_field(std::string_view text, char separator) {
  const std::size_t fields = std::ranges::count(text, separator) + 1;
  if (fields != kSudokuSide && fields != kSudokuCells) return std::nullopt;
  std::string cells(1, ' ');
  for (std::size_t at = 0; at < text.size(); at += character_at(text, at).size) {
    if (text[at] == separator) {
      cells += ' ';
    } else if (is_sudoku_cell(text[at]) && cells.back() == ' ') {
      cells.back() = text[at];
      // A table with missing values is saved as floating point.
      if (text.substr(at + 1).starts_with(".0")) at += 2;
    } else if (!is_decoration(character_at(text, at).code)) {
      return std::nullopt;
    }
  }
  return cells;
}

struct LineScan {
  std::string cells;
  std::string_view stray;  // The first character that is neither a cell nor decoration.
  bool even = true;        // The runs of cells are all equally long.
  std::size_t letters = 0;
  bool has_word = false;  // Two different letters in a row: "xxx" may be meant as blanks.
};

LineScan scan_sudoku_line(std::string_view text) {
  LineScan scan;
  std::size_t run = 0, first_run = 0;
  char32_t letter_before = 0;
  for (std::size_t at = 0; at <= text.size();) {
    const Character next = at < text.size() ? character_at(text, at) : Character{' ', 1, true};
    if (at < text.size() && is_sudoku_cell(text[at])) {
      scan.cells += text[at];
      ++run;
    } else {
      if (first_run == 0) first_run = run;
      scan.even = scan.even && (run == 0 || run == first_run);
      run = 0;
      if (scan.stray.empty() && !is_decoration(next.code)) scan.stray = text.substr(at, next.size);
    }
    const char32_t letter = next.code != '_' && starts_name(next.code) ? next.code : 0;
    scan.letters += letter != 0 && !is_one_of(letter, "xX") ? 1 : 0;
    scan.has_word = scan.has_word || (letter != 0 && letter_before != 0 && letter != letter_before);
    letter_before = letter;
    at += next.size;
  }
  return scan;
}

// An address or a hash is as long, but has words among its cells.
bool is_meant_as_grid(std::string_view field) {
  return field.size() >= kLongField &&
         (10 * count_sudoku_cells(field) >= 9 * field.size() || !scan_sudoku_line(field).has_word);
}

std::vector<std::string_view> grid_fields(std::string_view text) {
  if (is_whole_sudoku(text)) return {text};
  // A `#` starts a comment only in a row's last field.
  const std::size_t last_field =
      text.find('#') == std::string_view::npos ? 0 : text.size() - (text.find_last_of(",;\t") + 1);
  std::vector<std::string_view> grids;
  for (text = without_decoration(text); !text.empty(); text = without_decoration(text)) {
    if (text[0] == '#' && text.size() <= last_field) break;
    const bool is_whole = starts_with_puzzle(text);
    const std::string_view field =
        text.substr(0, is_whole ? kSudokuCells : text.find_first_of(kFieldEnds, 1));
    if (is_whole || is_meant_as_grid(field)) grids.push_back(field);
    text.remove_prefix(field.size());
  }
  return grids;
}

bool is_qqwing_remark(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of("0123456789. "), text.size()));
  const std::string plain = with_plain_spaces(text);
  return std::ranges::any_of(kQqwingRemarks,
                             [&](std::string_view start) { return plain.starts_with(start); });
}

bool is_sudoku_comment(std::string_view text) {
  if (!text.starts_with('#')) return text.starts_with("```");
  // A spreadsheet's error values start rows like any other field.
  return !has_word("#N/A #DIV/0! #NAME? #NUM! #REF! #VALUE!",
                   text.substr(0, text.find_first_of(",;\t\"")));
}

bool is_grid_rule(std::string_view text, const LineScan& scan) {
  const bool has_stroke =
      text.find("--") != std::string_view::npos || text.find("==") != std::string_view::npos;
  const bool could_be_blanks = scan.stray.empty() && scan.cells.size() == kSudokuSide;
  return has_stroke && !could_be_blanks &&
         text.find_first_not_of("-+=|!*.:' \t,;\"") == std::string_view::npos;
}

SudokuLine bad_sudoku_line(std::string_view text) {
  const LineScan scan = scan_sudoku_line(text);
  const bool is_row = scan.cells.size() + scan.letters < 2 * kSudokuSide;
  SudokuLine line{is_row ? LineKind::BadRow : LineKind::BadPuzzle, {}, text};
  if (text.find("E+") != std::string_view::npos) {
    line = {LineKind::BadPuzzle, {}, text, "a spreadsheet has rounded this puzzle to a number"};
  } else if (!scan.stray.empty()) {
    line.place = scan.stray;
    line.fault = in_backticks(scan.stray) + " is neither a digit nor a blank (. 0 _ * - X)";
  } else if (scan.cells.size() == kSudokuCells) {
    line.fault = "the 81 cells of this line are broken up unevenly";
  } else {
    line.fault = fmt::format("this line has {}, but a sudoku has 81, and a row of a grid 9",
                             counted(scan.cells.size(), "cell"));
  }
  return line;
}

SudokuLine cells_line(std::string cells, std::string_view text) {
  return {cells.size() == kSudokuSide ? LineKind::Row : LineKind::Puzzle, std::move(cells), text};
}

}  // namespace

std::size_t count_sudoku_cells(std::string_view text) {
  return std::ranges::count_if(text, is_sudoku_cell);
}

bool is_whole_sudoku(std::string_view field) {
  return field.size() == kSudokuCells &&
         std::all_of(field.begin(), field.end(), [](char mark) { return is_sudoku_cell(mark); });
}

bool is_full_sudoku(std::string_view field) {
  return field.size() == kSudokuCells && std::all_of(field.begin(), field.end(), [](char mark) {
           return mark >= '1' && mark <= '9';
         });
}

SudokuLine sudoku_of_field(std::string_view field) {
  return is_whole_sudoku(field) ? cells_line(std::string(field), field) : bad_sudoku_line(field);
}

SudokuLine classify_sudoku_line(std::string_view text) {
  const std::string_view start = without_decoration(text);
  if (is_sudoku_comment(start)) return {LineKind::Ignored};
  std::vector<std::string_view> grids = grid_fields(text);
  if (std::ranges::any_of(grids, is_whole_sudoku)) {
    return {.kind = LineKind::Puzzle, .grids = std::move(grids)};
  }
  if (!start.starts_with('#')) text = text.substr(0, text.find('#'));
  for (const char separator : {',', ';', '\t'}) {
    if (std::optional<std::string> cells = cells_by_field(text, separator)) {
      const bool is_empty = cells->size() == kSudokuCells && start.empty();
      return is_empty ? SudokuLine() : cells_line(std::move(*cells), text);
    }
  }
  text = without_trailing_space(text);
  if (text.find_first_not_of(" \t,;\"") == std::string_view::npos) return {};
  if (start.empty()) return {LineKind::Ignored};
  if (start[0] == '[' && start.find(']') != std::string_view::npos) return {LineKind::Section};

  LineScan scan = scan_sudoku_line(text);
  if (is_grid_rule(text, scan)) return {LineKind::Ignored};
  const std::size_t count = scan.cells.size();
  if (scan.stray.empty() && (count == kSudokuSide || (count == kSudokuCells && scan.even))) {
    return cells_line(std::move(scan.cells), text);
  }
  const bool is_words = (scan.has_word || count == 0) && scan.letters > 0 && count < kLongField;
  if (!grids.empty()) return bad_sudoku_line(grids.front());
  if (!is_words) return bad_sudoku_line(text);
  return {is_qqwing_remark(text) ? LineKind::Remark : LineKind::Title};
}

}  // namespace pzl::lang
