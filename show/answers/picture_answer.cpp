
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/mapped.hpp"
#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "dsl/fault.hpp"
#include "dsl/text/picture.hpp"
#include "engine/model/names.hpp"
#include "engine/reasons/words.hpp"
#include "show/answers/forms.hpp"
#include "show/draw/labels.hpp"
#include "show/draw/piece_labels.hpp"

namespace pzl {
namespace {

// Per cell, what stands on it; "." for nothing.
using CellMarks = std::vector<std::string_view>;

Point least_corner(const std::vector<Cell>& cells) {
  Point least = cells.front().at;
  for (const Cell& cell : cells) {
    least = {std::min(least.x, cell.at.x), std::min(least.y, cell.at.y),
             std::min(least.z, cell.at.z)};
  }
  return least;
}

// Finds out which mark of a picture stands on which cell.
class PictureFitter {
 public:
  PictureFitter(std::string_view text, Span source, const Model& model)
      : text_(text), source_(source), model_(model) {}

  CellMarks marks() const {
    try {
      return as_picture();
    } catch (const lang::Fault&) {
      if (const std::optional<CellMarks> marks = as_bare_rows()) return *marks;
      throw;
    }
  }

 private:
  std::string_view word(const lang::PictureMark& mark) const {
    return text_.substr(mark.begin, mark.end - mark.begin);
  }

  CellMarks as_picture() const {
    // Dots are read as marks too, so that a picture that is too small can be told from open cells.
    std::string dotless(text_);
    std::ranges::replace(dotless, '.', '_');
    const lang::Picture picture = lang::scan_picture(dotless, source_, model_.lattice.axes());
    if (picture.marks.empty()) lang::fail_at(source_, "this is not a picture of the board");
    if (picture.row_length == model_.cells.size()) {
      CellMarks marks(picture.row_length, kBareLabel);
      for (const lang::PictureMark& mark : picture.marks) marks[mark.ordinal] = word(mark);
      return marks;
    }
    try {
      return laid_on_board(picture, {});
    } catch (const lang::Fault&) {
      // The board need not start at (0, 0), and the user need not draw the margin.
      const Point shift = least_corner(model_.cells);
      if (shift == Point{}) throw;
      return laid_on_board(picture, shift);
    }
  }

  CellMarks laid_on_board(const lang::Picture& picture, Point shift) const {
    // It does not wrap, or a picture without its margin would seem to fit.
    const Region region(model_.lattice, mapped(model_.cells, &Cell::at));
    // In a paste from a spreadsheet, an empty position leaves no mark.
    CellMarks marks(model_.cells.size(),
                    text_.find('\t') == std::string_view::npos ? "" : kBareLabel);
    for (const lang::PictureMark& mark : picture.marks) {
      const CellId cell = region.find(mark.at() + shift);
      if (cell.valid()) {
        marks[cell] = word(mark);
      } else if (word(mark) != kBareLabel) {
        lang::fail_at(lang::part_of(source_, mark.begin, mark.end),
                      fmt::format("{} stands at {}, which is off the board", in_quotes(word(mark)),
                                  point_name(model_, mark.at() + shift)),
                      kShapeHelp);
      }
    }
    if (const auto gap = std::ranges::find(marks, ""); gap != marks.end()) {
      lang::fail_at(lang::part_of(source_, picture.marks.back().begin, picture.marks.back().end),
                    fmt::format("the picture does not reach {}",
                                cell_name(model_, CellId(gap - marks.begin()))),
                    kShapeHelp);
    }
    return marks;
  }

  // A row's words if there are so many, or else its characters.
  static CellMarks row_marks(std::string_view row, std::size_t wanted) {
    CellMarks words = split(row, ' ');
    if (words.size() == wanted) return words;
    CellMarks glyphs;
    for (std::string_view rest : words) {
      for (; !rest.empty(); rest.remove_prefix(glyphs.back().size())) {
        glyphs.push_back(rest.substr(0, glyph_size(rest, 0)));
      }
    }
    return glyphs;
  }

  // Each row of the board with its cells alone, and no dots for the gaps: "7/399/25683".
  std::optional<CellMarks> as_bare_rows() const {
    CellMarks marks;
    for (const std::string_view row :
         split(text_, text_.find('\n') == std::string_view::npos ? '/' : '\n')) {
      if (row.find_first_not_of(' ') == std::string_view::npos) continue;
      const std::span<const Cell> rest = std::span(model_.cells).subspan(marks.size());
      const auto row_end = std::ranges::find_if(rest, [&](const Cell& cell) {
        return cell.at.y != rest[0].at.y || cell.at.z != rest[0].at.z;
      });
      const std::size_t wanted = row_end - rest.begin();
      const CellMarks found = row_marks(row, wanted);
      if (found.size() != wanted || std::ranges::count(found, kBareLabel) > 0) return std::nullopt;
      marks.insert(marks.end(), found.begin(), found.end());
    }
    return marks.size() == model_.cells.size() ? std::optional(marks) : std::nullopt;
  }

  static constexpr const char* kShapeHelp =
      "draw the whole board, with `.` for a gap and `?` for an open cell; `pzl model` shows it";

  std::string_view text_;
  Span source_;
  const Model& model_;
};

// "D#2" is a copy of D.
PieceId marked_piece(const AnswerDraft& draft, std::string_view mark) {
  const PieceId piece = draft.words().piece(mark);
  return piece.valid() ? piece : draft.words().piece(mark.substr(0, mark.find(kCopySign, 1)));
}

std::ptrdiff_t piece_marks(const AnswerDraft& draft, const CellMarks& marks) {
  return std::ranges::count_if(
      marks, [&](std::string_view mark) { return marked_piece(draft, mark).valid(); });
}

void read_pieces(const CellMarks& marks, AnswerDraft& draft) {
  const Model& model = draft.model();
  // The copies of a lone piece may each have a letter of their own.
  const bool lettered = model.pieces.size() == 1 && model.pieces[0].most > 1;
  std::map<std::string_view, std::size_t> uses;
  for (const std::string_view mark : marks) ++uses[mark];
  for (CellId cell(0); cell < marks.size(); ++cell.index) {
    const std::string mark(marks[cell]);
    PieceId piece = marked_piece(draft, mark);
    if (!piece.valid() && lettered && mark != kBareLabel && mark != kOpenLabel) piece = PieceId(0);
    if (piece.valid()) {
      // A letter that is used again elsewhere on the board cannot stand for just one copy.
      const bool one_copy =
          !draft.words().piece(mark).valid() && uses[mark] <= model.pieces[piece].shape.size();
      draft.set_piece(cell, piece_name(model, piece), mark, one_copy);
    } else {
      draft.set_piece(cell, mark == kBareLabel ? "" : mark, "", false);
    }
  }
}

// Beside values, a picture of regions is known by having marks, none of which is a value.
bool is_cut_picture(const CellMarks& marks, const AnswerDraft& draft) {
  const auto is_value = [&](std::string_view mark) {
    return draft.words().is_value(SlotId(0), mark);
  };
  const auto is_open = [](std::string_view mark) {
    return mark == kBareLabel || mark == kOpenLabel;
  };
  return std::ranges::none_of(marks, is_value) && !std::ranges::all_of(marks, is_open);
}

bool has_visible_cut(const Model& model) { return is_visible(model, model.joins); }

void read_one_picture(std::string_view text, Span source, AnswerDraft& draft) {
  const Model& model = draft.model();
  if (!model.has_values() && !model.has_pieces() && !has_visible_cut(model)) {
    lang::fail_at(
        source, "this is not the board as `pzl solve` draws it",
        "give that drawing, the JSON, or lines such as `link(cell(0, 0), cell(1, 0)) = 1`");
  }
  const CellMarks marks = PictureFitter(text, source, model).marks();
  const auto is_value = [&](std::string_view mark) {
    return draft.words().is_value(SlotId(0), mark);
  };
  if (has_visible_cut(model) && (!has_visible_values(model) || is_cut_picture(marks, draft)))
    return draft.set_region_marks(marks, source);
  const bool shows_values =
      model.has_values() &&
      (!model.has_pieces() || std::ranges::count_if(marks, is_value) >= piece_marks(draft, marks));
  if (!shows_values && model.helper_pieces) refuse_helpers(source, "the pieces are helpers");
  if (shows_values && !has_visible_values(model)) {
    // Marks that fit both are the pieces'.
    if (piece_marks(draft, marks) == 0 && std::ranges::all_of(marks, is_value))
      refuse_helpers(source, "the board's values are helpers");
    return read_pieces(marks, draft);
  }
  if (!shows_values) return read_pieces(marks, draft);
  for (SlotId slot(0); slot < marks.size(); ++slot.index) {
    if (marks[slot] == kBareLabel) {
      draft.leave_open();
    } else {
      draft.set_value(slot, marks[slot], lang::span_in(text, marks[slot].substr(0, 1), source));
    }
  }
}

}  // namespace

void read_picture_answer(std::string_view text, Span source, AnswerDraft& draft) {
  const std::size_t gap = text.find("\n\n");
  const Model& model = draft.model();
  const bool may_be_two = model.has_values() && (model.has_pieces() || has_visible_cut(model));
  if (!may_be_two || gap == std::string_view::npos) return read_one_picture(text, source, draft);
  const auto middle = static_cast<std::uint32_t>(gap + 1);
  read_one_picture(text.substr(0, middle), lang::part_of(source, 0, middle), draft);
  read_one_picture(text.substr(middle), {source.file, source.begin + middle, source.end}, draft);
}

}  // namespace pzl
