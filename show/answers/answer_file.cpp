#include "show/answers/answer_file.hpp"

#include <algorithm>

#include "base/wording.hpp"
#include "dsl/fault.hpp"
#include "dsl/formats/lines.hpp"
#include "show/answers/diagram_answer.hpp"
#include "show/answers/forms.hpp"
#include "show/answers/solve_lines.hpp"
#include "show/draw/draw.hpp"
#include "show/draw/labels.hpp"
#include "show/draw/scan.hpp"

namespace pzl {
namespace {

// Sorts the lines of a text into answers, and each answer's lines into its board and the rest.
class AnswerScanner {
 public:
  AnswerScanner(std::string_view text, const Puzzle& puzzle,
                const std::function<void(const Answer&)>& visit, Blanks blanks)
      : text_(text),
        model_(puzzle.model),
        has_options_(puzzle.format == Format::Dlx),
        are_blanks_open_(blanks == Blanks::Open),
        visit_(visit),
        names_(model_),
        words_(model_),
        drawer_(model_, {}),
        diagram_(text, model_, drawer_, are_blanks_open_) {
    draft_.emplace(model_, words_);
  }

  // Returns whether there was any answer.
  bool scan(std::span<const Span> lines) {
    try {
      if (!lines.empty() && text(lines[0]) == "{") {
        read_json({lines[0].file, lines[0].begin, lines.back().end});
      } else {
        scan_lines(lines);
      }
      end_answer();
    } catch (const lang::Fault&) {
      diagram_.report_misfit();
      throw;
    }
    if (!found_ && says_none_) visit_({.says_none = true});
    return found_ || says_none_;
  }

 private:
  std::string_view text(Span span) const { return text_.substr(span.begin, span.end - span.begin); }

  void scan_lines(std::span<const Span> lines) {
    while (!lines.empty()) {
      std::size_t taken = hint_lines(text_, lines);
      if (taken == 0) taken = diagram_.take(lines);
      if (taken == 0) scan_line(lines[0]);
      lines = lines.subspan(std::max<std::size_t>(taken, 1));
    }
  }

  void scan_line(Span span) {
    const std::string_view line = without_margins(text(span));
    const std::optional<Integer> option =
        has_options_ ? number_after("option ", line) : std::nullopt;
    const std::string_view fields = without_shown_fields(model_, words_, text(span));
    if (line.starts_with("{\"") || line.starts_with("{ \"")) {
      read_json(span);
    } else if (has_fields(without_margins(fields), fields.size() < text(span).size())) {
      read_fields(fields);
    } else if (has_show_label(model_, line)) {
      return;
    } else if (is_bare_show(text(span))) {
      ++bare_shows_;
    } else if (line == "no solution") {
      says_none_ = true;
    } else if (is_heading_line(line) || is_count_line(line) || is_best_line(line)) {
      end_answer();
    } else if (option || (has_options_ && line == "no option is taken")) {
      if (option) options_.push_back(*option);
      options_span_ = span;
    } else if (is_placement(line)) {
      read_placement(text(span), span, names_, *draft_);
      has_placements_ = true;
    } else if (is_assignment(line, names_, words_)) {
      read_assignments(text(span), span, names_, *draft_);
    } else if (line != R"(""")") {
      board_.push_back(span);
    }
  }

  bool is_placement(std::string_view line) const {
    return model_.has_pieces() && line.ends_with(')') && line.find(" on (") != line.npos;
  }

  // With --givens, `solve` writes the board, each `var` and each placement between tabs.
  bool has_fields(std::string_view line, bool had_more) const {
    const std::size_t tab = line.rfind('\t');
    const std::string_view last = line.substr(tab + 1);
    const bool ends_well = is_assignment(last, names_, words_) || is_placement(last);
    if (had_more) return ends_well || (tab == line.npos && marks_in(line) == model_.cells.size());
    return tab != line.npos && ends_well &&
           !is_assignment(line.substr(0, line.find('\t')), names_, words_);
  }

  void read_fields(std::string_view line) {
    end_answer();
    for (const std::string_view field : split(line, '\t')) scan_line(lang::span_in(text_, field));
    end_answer();
  }

  // What `show` prints with no label is known by its place, after a solution as `solve` draws it.
  bool is_bare_show(std::string_view line) const {
    const auto is_bare = [](const auto& show) { return show.first.empty(); };
    if (bare_shows_ == std::ranges::count_if(model_.shows, is_bare)) return false;
    if (!looks_like_a_value(words_, line) || !draft_->has_its_vars()) return false;
    if (diagram_.has_one()) return true;
    return has_board() ? !board_.empty() && drawer_.read(board_text(board_)) : !draft_->empty();
  }

  bool has_board() const { return has_visible_board(model_); }

  void read_json(Span span) {
    end_answer();
    if (read_json_answer(text(span), span, names_, *draft_)) says_none_ = true;
    end_answer();
  }

  void end_answer() {
    if (has_placements_ && !draft_->answer().asks && !are_blanks_open_)
      draft_->leave_the_rest_bare();
    if (options_span_.file.valid())
      take_options(options_, options_span_, *draft_, are_blanks_open_);
    if (diagram_.has_one()) {
      // Other lines are a title or the like.
      if (!board_.empty() && drawer_.read(board_text(board_))) refuse_second_board(board_[0]);
      board_.clear();
      diagram_.read_into(*draft_);
    }
    const bool is_list =
        std::ranges::all_of(board_, [&](Span line) { return is_whole_board(line); });
    for (std::span<const Span> rest = board_; !rest.empty(); hand_over()) {
      const std::size_t taken = is_list ? 1 : rest.size();
      read_board(rest.first(taken));
      rest = rest.subspan(taken);
    }
    hand_over();
    diagram_.forget();
    board_.clear();
    options_.clear();
    options_span_ = {};
    has_placements_ = false;
    bare_shows_ = 0;
  }

  static std::size_t marks_in(std::string_view line) {
    return line.find(' ') == line.npos ? line.size() : split(line, ' ').size();
  }

  // A rectangle may be written on one line, as sudoku are.
  bool is_whole_board(Span span) const {
    const std::string_view line = without_margins(text(span));
    if (marks_in(line) != model_.cells.size() || line.find_first_of("|/+[\t") != line.npos)
      return false;
    const Point last = model_.cells.back().at;
    return !has_visible_pieces(model_) && last.y > 0 &&
           (last.x + 1) * (last.y + 1) == std::ssize(model_.cells);
  }

  void hand_over() {
    if (draft_->empty()) return;
    found_ = true;
    visit_(draft_->answer());
    draft_.emplace(model_, words_);
  }

  // The lines keep their places, and whatever lies between them is blanked out.
  std::string board_text(std::span<const Span> lines) const {
    std::string board(lines.back().end - lines[0].begin, '\n');
    for (const Span line : lines)
      board.replace(line.begin - lines[0].begin, line.end - line.begin, text(line));
    return board;
  }

  void read_board(std::span<const Span> lines) {
    if (!has_board()) {
      if (model_.fills_board()) refuse_helpers(lines[0], "all that is on the board is a helper");
      lang::fail_at(lines[0], has_options_ ? "expected `option N`" : "expected `name = value`");
    }
    const Span whole{lines[0].file, lines[0].begin, lines.back().end};
    const std::string board = board_text(lines);
    const std::optional<Drawer::Reading> drawing = drawer_.read(board);
    if (!drawing) return read_picture_answer(board, whole, *draft_);
    // If a board can be read from each half, there is more than one.
    const std::size_t half = lines.size() / 2;
    if (half > 0 && drawer_.read(board_text(lines.last(half))) &&
        drawer_.read(board_text(lines.first(half)))) {
      refuse_second_board(lines[0]);
    }
    take_drawing(*drawing, whole);
  }

  void take_drawing(const Drawer::Reading& drawing, Span where) {
    for (SlotId slot(0); slot < drawing.values.size(); ++slot.index) {
      if (drawing.values[slot] == kBareLabel && !words_.is_value(slot, kBareLabel)) {
        draft_->leave_open();
      } else {
        draft_->set_value(slot, drawing.values[slot], where);
      }
    }
    draft_->set_pieces(drawing);
  }

  std::string_view text_;
  const Model& model_;
  bool has_options_, are_blanks_open_;
  const std::function<void(const Answer&)>& visit_;
  SlotNames names_;
  AnswerWords words_;
  Drawer drawer_;

  // The answer under way.
  DiagramAnswer diagram_;
  std::optional<AnswerDraft> draft_;
  std::vector<Span> board_;
  std::vector<Integer> options_;
  Span options_span_;
  bool has_placements_ = false;
  std::ptrdiff_t bare_shows_ = 0;

  bool found_ = false, says_none_ = false;
};

}  // namespace

AnswerFile::AnswerFile(const Input& input) : file_(decoded_file(input.name, input.bytes)) {
  const std::string_view text = file_.text = without_colour(file_.text);
  for (const std::string_view line : split(text, '\n')) {
    if (line.find_first_not_of(' ') != line.npos) lines_.push_back(lang::span_in(text, line));
  }
}

std::vector<std::span<const Span>> AnswerFile::runs() const {
  const auto text = [&](Span line) {
    return without_margins(std::string_view(file_.text).substr(line.begin, line.end - line.begin));
  };
  const auto is_summary = [&](Span line) {
    return is_count_line(text(line)) || text(line).find(R"("summary")") != std::string_view::npos;
  };
  const bool has_summaries = std::ranges::any_of(lines_, is_summary);
  std::vector<std::span<const Span>> runs;
  for (std::size_t begin = 0, end = 1; end <= lines_.size(); ++end) {
    const Span last = lines_[end - 1];
    if (has_summaries && !is_summary(last) && text(last) != "no solution" && end < lines_.size())
      continue;
    runs.push_back(std::span(lines_).subspan(begin, end - begin));
    begin = end;
  }
  return runs;
}

void AnswerFile::read(std::span<const Span> lines, const Puzzle& puzzle,
                      const std::function<void(const Answer&)>& visit, Blanks blanks) const {
  try {
    if (AnswerScanner(file_.text, puzzle, visit, blanks).scan(lines)) return;
  } catch (const lang::Fault& fault) {
    throw FileFault{fault.diagnostic, {file_}};
  }
  const char* help =
      "give a picture of the board, `name = value` lines, or what `pzl solve` printed";
  throw FileFault{lang::error_at({FileId(0)}, "there is no answer here", help), {file_}};
}

}  // namespace pzl
