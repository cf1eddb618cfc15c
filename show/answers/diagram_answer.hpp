// An answer that is a diagram, as `solve` draws it or as a user fills in that of `draw`.
#pragma once

#include "show/answers/answer_draft.hpp"
#include "show/draw/diagram/reader.hpp"

namespace pzl {

// The text, the model and the drawer must outlive it.
class DiagramAnswer {
 public:
  DiagramAnswer(std::string_view text, const Model& model, const Drawer& drawer,
                bool are_blanks_open);

  // How many of these lines, from the first, are a diagram.
  std::size_t take(std::span<const Span> lines);
  bool has_one() const { return found_.has_value(); }

  // Puts it into the draft, unless lines such as `link(a, b) = 1` there say otherwise. Throws
  // Fault.
  void read_into(AnswerDraft& draft) const;
  void forget();
  // Throws Fault if some lines began as a diagram and did not go on as one.
  void report_misfit() const;

 private:
  bool has_question_mark() const;
  void read_values(bool skips_blanks, AnswerDraft& draft) const;
  void read_pairs(const PairSlots& pairs, const std::vector<diagram::Tells>& all, bool skips_blanks,
                  AnswerDraft& draft) const;
  void read_steps(bool skips_blanks, AnswerDraft& draft) const;
  void read_pieces(bool skips_blanks, AnswerDraft& draft) const;
  void check_borders(AnswerDraft& draft) const;
  void check_marks(AnswerDraft& draft) const;
  Span span_of(std::string_view part) const { return lang::span_in(text_, part); }

  std::string_view text_;
  const Model& model_;
  std::shared_ptr<const diagram::Diagram> diagram_;
  bool are_blanks_open_;         // In a diagram with no `?`.
  bool may_show_clues_ = false;  // As `hint` draws a puzzle with clues, in whatever rim.
  std::optional<diagram::Sighting> found_;
  Span first_line_, misfit_;
  std::size_t lines_before_misfit_ = 0;
};

}  // namespace pzl
