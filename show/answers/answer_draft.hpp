// An Answer on its way in, from whichever form it was written in.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>

#include "engine/explain/check/answer.hpp"

namespace pzl {

// The words of a puzzle that may stand in an answer. The model must outlive it.
class AnswerWords {
 public:
  explicit AnswerWords(const Model& model);

  // The puzzle's string that prints as `shown`; `shown` itself if there is none.
  std::string text(std::string_view shown) const;
  bool is_value(SlotId unknown, std::string_view word) const;
  // The piece with this name, or else the only one with this capital initial; not valid if none.
  PieceId piece(std::string_view word) const;
  // Whether a row of the board may hold `=`, in a value or in the name of a piece.
  bool has_equals_sign() const { return has_equals_sign_; }

 private:
  const Model& model_;
  std::unordered_map<std::string, TextId> texts_;
  std::unordered_map<std::string, PieceId> pieces_;
  bool has_equals_sign_ = false;
};

// The model and the words must outlive it.
class AnswerDraft {
 public:
  AnswerDraft(const Model& model, const AnswerWords& words) : model_(model), words_(words) {
    answer_.values.resize(model.unknowns.size());
  }

  const Model& model() const { return model_; }
  const AnswerWords& words() const { return words_; }

  // `?` leaves the unknown open, unless it is one of its values. Throws Fault, at `where`, if the
  // unknown already has another value.
  void set_value(SlotId unknown, std::string_view word, Span where);
  // Cells that share both `piece` and `area` form one area. The piece "" leaves a cell bare, and
  // `?` leaves it open, unless a piece has that name.
  void set_piece(CellId cell, const std::string& piece, const std::string& area, bool one_copy);
  // Every cell that has no piece so far.
  void leave_the_rest_bare();
  void leave_open() { answer_.asks = said_something_ = true; }

  bool empty() const { return !said_something_; }
  const Answer& answer() const { return answer_; }

 private:
  const Model& model_;
  const AnswerWords& words_;
  Answer answer_;
  std::map<std::pair<std::string, std::string>, std::size_t> areas_;
  bool said_something_ = false;
};

}  // namespace pzl
