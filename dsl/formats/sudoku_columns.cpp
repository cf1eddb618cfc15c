#include "dsl/formats/sudoku_columns.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <span>
#include <tuple>

#include "base/mapped.hpp"
#include "base/wording.hpp"

namespace pzl::lang {
namespace {

using Fields = std::vector<std::string_view>;

constexpr std::string_view kPuzzleNames[] = {"puzzle", "unsolved", "quiz",   "question", "problem",
                                             "given",  "clue",     "sudoku", "grid",     "board"};
constexpr std::string_view kSolutionNames[] = {"solution", "answer", "solved"};
constexpr std::size_t kUnnamed = std::size(kPuzzleNames), kSolutionRank = kUnnamed + 1;

std::size_t name_rank(const std::string& name) {
  const auto is_in_name = [&](std::string_view word) {
    return name.find(word) != std::string::npos;
  };
  if (std::ranges::any_of(kSolutionNames, is_in_name) && !is_in_name("unsolved")) {
    return kSolutionRank;
  }
  return std::ranges::find_if(kPuzzleNames, is_in_name) - std::begin(kPuzzleNames);
}

char separator_of(std::string_view text) {
  constexpr std::string_view kSeparators = ",;\t|";
  const char commonest = *std::ranges::max_element(
      kSeparators, {}, [&](char separator) { return std::ranges::count(text, separator); });
  return text.find(commonest) == std::string_view::npos ? ' ' : commonest;
}

std::string_view bare_field(std::string_view field) {
  constexpr std::string_view kPadding = " \t\"'";
  field.remove_prefix(std::min(field.find_first_not_of(kPadding), field.size()));
  return field.substr(0, field.find_last_not_of(kPadding) + 1);
}

// Empty fields at the end are dropped, down to `fewest` fields.
Fields split_fields(std::string_view text, char separator, std::size_t fewest = 0) {
  if (separator == ' ') return split(text, ' ');
  Fields fields;
  for (std::size_t begin = 0; begin <= text.size();) {
    // A separator between quotes is part of its field.
    std::size_t end = std::min(text.find_first_not_of(' ', begin), text.size());
    while (end < text.size() && text[end] == '"') {
      end = std::min(text.find('"', end + 1), text.size() - 1) + 1;
    }
    end = std::min(text.find(separator, end), text.size());
    fields.push_back(bare_field(text.substr(begin, end - begin)));
    begin = end + 1;
  }
  while (fields.size() > fewest && fields.back().empty()) fields.pop_back();
  return fields;
}

std::vector<std::string> header_names(std::string_view text) {
  return mapped(split_fields(text, separator_of(text)), lower_case);
}

// "0", "1", ... or "1", "2", ... or "A", "B", ... or names that end in a number.
bool is_series(std::span<const std::string_view> labels) {
  const std::size_t first = labels[0] == "0" ? 0 : 1;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const std::string label = lower_case(labels[i]);
    const bool is_name = !label.empty() && label[0] >= 'a' && label[0] <= 'z' &&
                         std::isdigit(static_cast<unsigned char>(label.back())) != 0;
    const bool is_letter = label.size() == 1 && label[0] == static_cast<char>('a' + i);
    if (!is_name && !is_letter && label != std::to_string(first + i)) return false;
  }
  return true;
}

}  // namespace

bool SudokuColumns::read_header(std::string_view text) {
  const auto has_name = [](const std::vector<std::size_t>& ranks) {
    return std::ranges::any_of(ranks, [](std::size_t rank) { return rank != kUnnamed; });
  };
  std::vector<std::string> names = header_names(text);
  std::vector<std::size_t> ranks = mapped(names, name_rank);
  const char separator = separator_of(text);
  const bool is_table = separator != ' ' && has_name(ranks);
  if (!is_table && separator_ != ' ' && has_name(ranks_)) return false;
  separator_ = separator;
  names_ = std::move(names);
  ranks_ = std::move(ranks);
  column_.reset();
  names_both_ =
      is_table && std::ranges::min(ranks_) < kUnnamed && std::ranges::max(ranks_) == kSolutionRank;
  return is_table;
}

bool SudokuColumns::read_repeated_header(std::string_view text) {
  if (names_.empty() || !std::ranges::is_permutation(header_names(text), names_)) return false;
  read_header(text);
  return true;
}

Fields SudokuColumns::fields_of(std::string_view text) const {
  if (names_.size() < 2) return {};
  Fields fields = split_fields(text, separator_, names_.size());
  return fields.size() == names_.size() ? fields : Fields();
}

std::optional<std::string_view> SudokuColumns::empty_puzzle_field(std::string_view text) const {
  const Fields fields = fields_of(text);
  if (fields.empty()) return std::nullopt;
  const auto best = std::ranges::min_element(ranks_);
  const std::string_view field = fields[best - ranks_.begin()];
  return *best < kUnnamed && field.empty() ? std::optional(field) : std::nullopt;
}

SudokuColumns::Pick SudokuColumns::pick(std::string_view text, SudokuLine& line) {
  Fields& grids = line.grids;
  const auto refuse = [&](std::string_view place, std::string fault) {
    line = {SudokuLine::Kind::BadPuzzle, {}, place, std::move(fault)};
    return Pick();
  };
  const auto refuse_column = [&](std::string_view field) {
    return refuse(field, "this row has no sudoku in the puzzles' column");
  };
  const Fields fields = fields_of(text);
  const auto column_of = [&](std::string_view grid) {
    const auto starts_before = [&](std::string_view field) { return field.data() <= grid.data(); };
    return std::max<std::size_t>(std::ranges::count_if(fields, starts_before), 1) - 1;
  };
  if (column_ && !fields.empty()) {
    std::erase_if(grids, [&](std::string_view grid) { return column_of(grid) != column_; });
    if (grids.empty()) return refuse_column(fields[*column_]);
  }
  const auto doubt = [&](std::string_view grid) {
    const std::size_t rank = fields.empty() ? kUnnamed : ranks_[column_of(grid)];
    return std::tuple(rank == kSolutionRank, is_full_sudoku(grid), rank);
  };
  const std::string_view best = *std::ranges::min_element(grids, {}, doubt);
  const auto [is_solution, is_full, rank] = doubt(best);
  if (rank >= kUnnamed) {
    if (const auto field = empty_puzzle_field(text)) return refuse_column(*field);
    const bool puzzle_is_missing =
        names_both_ || (had_both_ && grids.size() == 1 && best != bare_field(text));
    // The puzzle may be there, with its cells broken up.
    const auto has_more_cells = [&] {
      return count_sudoku_cells(text) >= (grids.size() + 1) * kSudokuCells;
    };
    if ((is_solution || is_full) && (puzzle_is_missing || has_more_cells())) {
      return refuse(best, "this is a solution, and its row has no puzzle of 81 cells");
    }
  }
  Pick picked;
  for (const std::string_view other : grids) {
    if (other == best) continue;
    if (is_full_sudoku(other)) {
      had_both_ = had_both_ || !is_full;
    } else if (is_whole_sudoku(other) && (is_full || doubt(other) == doubt(best))) {
      picked = {other, !is_full && !fields.empty()};
    }
  }
  if (rank < kUnnamed && !is_full && is_whole_sudoku(best)) column_ = column_of(best);
  line = sudoku_of_field(best);
  return picked;
}

bool SudokuColumns::are_labels(std::string_view text) {
  const Fields fields = split_fields(text, separator_of(text));
  return std::ranges::any_of(std::array{kSudokuSide, kSudokuCells}, [&](std::size_t cells) {
    return (fields.size() == cells || fields.size() == cells + 1) &&
           is_series(std::span(fields).last(cells));
  });
}

void SudokuColumns::read_labels(std::string_view text) {
  *this = {};
  separator_ = separator_of(text);
  const std::size_t fields = split_fields(text, separator_).size();
  if (fields == kSudokuSide + 1 || fields == kSudokuCells + 1) labelled_fields_ = fields;
}

std::string_view SudokuColumns::without_label(std::string_view text) const {
  if (labelled_fields_ == 0) return text;
  const std::size_t fields = std::ranges::count(text, separator_) + 1;
  return fields == labelled_fields_ ? text.substr(text.find(separator_) + 1) : text;
}

}  // namespace pzl::lang
