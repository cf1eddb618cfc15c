// Lines a text up with a diagram, row by row and column by column.
#include <algorithm>
#include <set>

#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "show/draw/diagram/reader.hpp"

namespace pzl::diagram {
namespace {

bool is_blank(std::string_view glyph) { return !glyph.empty() && without_blanks(glyph).empty(); }

bool is_expected(std::string_view glyph, Expect expect) {
  if (is_blank(glyph)) return expect != Expect::Line;
  if (is_bracket(glyph)) return true;
  if (expect == Expect::Blank) return false;
  const bool is_sign =
      glyph == "×" ||
      (glyph.size() == 1 && std::string_view("?x0123456789").find(glyph) != std::string_view::npos);
  return is_line_glyph(glyph) || (expect == Expect::Tell && is_sign);
}

// A line of the text that is not blank, or an empty one at the end of the text.
struct TextRow {
  explicit TextRow(std::string_view text) : rest(text) {
    for (; !rest.empty() && columns.empty(); ++blanks_before) {
      const std::string_view whole = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(std::min(whole.size() + 1, rest.size()));
      const std::string_view ink = without_blanks(whole);
      line = whole.substr(0, ink.data() + ink.size() - whole.data());
      if (!ink.empty()) columns = columns_of(line);
    }
    --blanks_before;
    lead = std::ranges::find_if_not(columns, is_blank) - columns.begin();
  }

  std::string_view glyph(std::int64_t x) const {
    return x >= 0 && x < std::ssize(columns) ? columns[x] : " ";
  }
  // The columns [from, to), as a part of the line.
  std::string_view part(std::int64_t from, std::int64_t to) const {
    const auto start = [&](std::int64_t x) {
      return x >= std::ssize(columns) ? line.data() + line.size()
                                      : columns[std::max<std::int64_t>(x, 0)].data();
    };
    return columns.empty() ? line.substr(0, 0) : std::string_view(start(from), start(to));
  }

  std::string_view rest, line = rest.substr(0, 0);
  std::vector<std::string_view> columns;
  std::int64_t lead = 0, blanks_before = 0;
};

// Fits one line to one row. Column x of the diagram is column x + shift of the line.
class RowFitter {
 public:
  RowFitter(const Diagram& diagram, std::int64_t y, const TextRow& row, Sighting* found)
      : d_(diagram), y_(y), row_(row), found_(found) {
    const auto row_of = [](const Place& place) { return place.at.y; };
    first_ = std::ranges::lower_bound(d_.places, y, {}, row_of) - d_.places.begin();
    last_ = std::ranges::upper_bound(d_.places, y, {}, row_of) - d_.places.begin();
  }

  bool fits(std::int64_t shift, bool may_resize, bool takes_any_word) {
    takes_any_word_ = takes_any_word;
    constexpr std::size_t kMostResizable = 200;
    if (!row_.columns.empty() && row_.lead < shift) return false;
    if (fits_from(first_, shift, false)) return true;
    const std::int64_t exact_misfit = misfit_;
    if (may_resize && last_ - first_ <= kMostResizable && fits_from(first_, shift, true))
      return true;
    misfit_ = exact_misfit;
    return false;
  }
  std::string_view misfit() const { return row_.part(misfit_, misfit_ + 1); }

 private:
  bool fits_lines(std::int64_t from, std::int64_t to, std::int64_t shift) {
    for (Point at{from, y_}; at.x < to; ++at.x) {
      const std::string_view glyph = row_.glyph(misfit_ = at.x + shift);
      if (!is_expected(glyph, d_.expected[at])) return false;
      if (found_) found_->canvas.put(at, glyph);
    }
    return true;
  }

  bool fits_place(std::size_t index, std::int64_t shift, std::int64_t growth) {
    const Place& place = d_.places[index];
    std::int64_t from = place.from + shift, to = place.to + shift + growth;
    if (to < from) return false;
    misfit_ = place.at.x + shift;
    // Beside the face, lines may run into the cell.
    if (d_.values.is_over_lines()) {
      while (from < std::min(place.begin + shift, to) && is_line_glyph(row_.glyph(from))) ++from;
      while (to > std::max(place.end + shift + growth, from) && is_line_glyph(row_.glyph(to - 1)))
        --to;
    }
    PlaceReading reading = read_place(d_, place, row_.part(from, to));
    const std::string_view word = reading.word;
    const bool is_one_word =
        word.starts_with('"') || std::ranges::none_of(columns_of(word), [](std::string_view glyph) {
          return is_blank(glyph) || strands_in(glyph, Glyph::Upright) == 1;
        });
    const bool is_free = place.role == Place::Role::Piece && d_.has_bare_pieces;
    const bool fits = place.role == Place::Role::None ? reading.is_known
                      : place.role == Place::Role::Value
                          ? reading.is_known || (is_one_word && takes_any_word_)
                          : is_one_word || is_free;
    if (fits && found_) found_->readings[index] = std::move(reading);
    return fits;
  }

  bool fits_from(std::size_t next, std::int64_t shift, bool may_resize) {
    for (;; ++next) {
      if (!fits_lines(next == first_ ? 0 : d_.places[next - 1].to,
                      next == last_ ? d_.size.x : d_.places[next].from, shift)) {
        return false;
      }
      if (next == last_) return std::ssize(row_.columns) <= (misfit_ = d_.size.x + shift);
      if (may_resize && d_.places[next].role != Place::Role::None) break;
      if (!fits_place(next, shift, 0)) return false;
    }
    if (!tried_.emplace(next, shift).second) return false;
    return std::ranges::any_of(std::array{0, 1, -1, 2, -2, 3, 4, 5, 6}, [&](int growth) {
      return fits_place(next, shift, growth) && fits_from(next + 1, shift + growth, true);
    });
  }

  const Diagram& d_;
  std::int64_t y_;
  const TextRow& row_;
  Sighting* found_;
  std::size_t first_ = 0, last_ = 0;  // The row's places.
  std::int64_t misfit_ = 0;
  bool takes_any_word_ = false;
  std::set<std::pair<std::size_t, std::int64_t>> tried_;
};

// How far a text fits at one shift. With `found`, it is also read.
class TextFitter {
 public:
  TextFitter(const Diagram& diagram, std::int64_t shift, bool keeps_blanks, Sighting* found)
      : d_(diagram), shift_(shift), keeps_blanks_(keeps_blanks), found_(found) {}

  // The text begins at `first_row` or below.
  Sighting fit(TextRow row, std::int64_t first_row) {
    Sighting result;
    const TextRow blank(row.line.substr(0, 0));
    for (const std::int64_t y : d_.rows) {
      const auto fits_blank = [&] { return !d_.is_inked[y] && fits(y, blank); };
      const bool is_exact = keeps_blanks_ && result.lines > 0;
      if (y < first_row || (is_exact && row.blanks_before-- > 0)) {
        result.misfit = row.line;
        if (!fits_blank()) return result;
        continue;
      }
      if (!row.columns.empty() &&
          (fits(y, row, result.lines == 0) || (result.lines == 0 && fits_unindented(y, row)))) {
        ++result.lines;
        row = TextRow(row.rest);
        continue;
      }
      result.misfit = row.columns.empty() ? row.line : misfit_;
      if ((is_exact && !row.columns.empty()) || !fits_blank()) return result;
    }
    result.is_whole = true;
    const std::string legends = d_.legend(false) + d_.legend(true);
    const std::vector<std::string_view> known = split(legends, '\n');
    for (; std::ranges::count(known, without_blanks(row.line)) > 0; row = TextRow(row.rest))
      ++result.lines;
    return result;
  }

 private:
  bool has_any(std::int64_t y, Expect expect) const {
    for (Point at{0, y}; at.x < d_.size.x; ++at.x) {
      if (d_.expected[at] == expect) return true;
    }
    return false;
  }

  // A title must not pass for the first line.
  bool fits(std::int64_t y, const TextRow& row, bool is_first = false) {
    RowFitter fitter(d_, y, row, found_);
    const bool has_rim =
        d_.has_borders || (d_.drawing.grid == Drawing::Grid::Squares && !d_.has_dots());
    const bool result = fitter.fits(shift_, has_rim && !row.columns.empty(), !is_first);
    if (!result && !row.columns.empty()) misfit_ = fitter.misfit();
    return result;
  }

  // A copy may begin at the first character that can be seen.
  bool fits_unindented(std::int64_t y, const TextRow& row) {
    if (row.lead > 0 || has_any(y, Expect::Tell)) return false;
    std::int64_t first = 0;
    while (first < d_.size.x && d_.expected[{first, y}] == Expect::Blank) ++first;
    return std::ranges::any_of(std::array{0, 1, 2}, [&](int more) {
      return RowFitter(d_, y, row, found_).fits(-first - more, false, false);
    });
  }

  const Diagram& d_;
  std::int64_t shift_;
  bool keeps_blanks_;
  Sighting* found_;
  std::string_view misfit_;
};

// With no rim, other words may happen to stand in the right columns.
bool is_plausible(const Diagram& diagram, const Sighting& found) {
  std::int64_t balance = 0;
  for (std::size_t i = 0; i < found.readings.size(); ++i) {
    if (diagram.places[i].role == Place::Role::Value)
      balance += found.readings[i].values.empty() && found.readings[i].word != kOpenLabel &&
                         !found.readings[i].asks
                     ? -1
                     : 1;
  }
  return balance >= 0 || diagram.has_borders || diagram.has_dots() ||
         (diagram.drawing.grid == Drawing::Grid::Squares && !diagram.is_slanted()) ||
         found.lines > 2;
}

}  // namespace

Sighting find_diagram(const Diagram& diagram, std::string_view text) {
  constexpr std::int64_t kWidestIndent = 40, kWidestStub = 4, kMostStubRows = 8;
  const TextRow first(text);
  const std::int64_t indent =
      std::min(std::max(first.lead, TextRow(first.rest).lead), kWidestIndent);
  Sighting best;
  // The rows above the first that has ink may be blank, and so missing.
  std::vector<std::pair<bool, std::int64_t>> attempts;
  for (const std::int64_t y : diagram.rows) {
    attempts.emplace_back(true, y);
    if (diagram.is_inked[y] || std::ssize(attempts) == kMostStubRows) break;
  }
  attempts.emplace_back(false, 0);
  for (const auto& [keeps_blanks, first_row] : attempts) {
    if (!keeps_blanks && best.lines == 0) break;
    for (std::int64_t more = -kWidestStub; more <= indent + 1; ++more) {
      const std::int64_t shift = more - diagram.first_column;
      Sighting trial = TextFitter(diagram, shift, keeps_blanks, nullptr).fit(first, first_row);
      if (trial.is_whole && trial.lines > 0) {
        trial.canvas = Canvas(diagram.size);
        trial.readings.resize(diagram.places.size());
        TextFitter(diagram, shift, keeps_blanks, &trial).fit(first, first_row);
        if (is_plausible(diagram, trial)) return trial;
      } else if (trial.lines > best.lines) {
        best = std::move(trial);
      }
    }
  }
  return best;
}

}  // namespace pzl::diagram
