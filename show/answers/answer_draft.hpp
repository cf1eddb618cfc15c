// An Answer on its way in, from whichever form it was written in.
#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>

#include <fmt/core.h>

#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "dsl/fault.hpp"
#include "dsl/text/picture.hpp"
#include "engine/explain/check/answer.hpp"
#include "engine/model/names.hpp"
#include "engine/model/visible.hpp"
#include "engine/reasons/words.hpp"
#include "show/draw/labels.hpp"
#include "show/draw/piece_labels.hpp"

namespace pzl {

// The words of a puzzle that may stand in an answer. The model must outlive it.
class AnswerWords {
 public:
  explicit AnswerWords(const Model& model) : model_(model) {
    for (TextId id(0); id < model.texts.size(); ++id.index) texts_.emplace(model.texts[id], id);
    for (TextId id(0); id < model.texts.size(); ++id.index)
      texts_.emplace(printable(model.texts[id]), id);

    std::map<std::string, std::vector<PieceId>> by_initial;
    for (PieceId id(0); id < model.pieces.size(); ++id.index) {
      pieces_.emplace(piece_name(model, id), id);
      by_initial[initial_of(piece_name(model, id))].push_back(id);
    }
    for (const auto& [initial, sharing] : by_initial) {
      if (sharing.size() == 1 && !initial.empty()) pieces_.emplace(initial, sharing[0]);
    }

    has_equals_sign_ = std::ranges::any_of(model.texts, [&](const std::string& word) {
      return word.find('=') != std::string::npos &&
             (piece(word).valid() || (model.has_values() && is_value(SlotId(0), word)));
    });
  }

  // The puzzle's string that prints as `shown`; `shown` itself if there is none.
  std::string text(std::string_view shown) const {
    const auto found = texts_.find(std::string(shown));
    return found == texts_.end() ? std::string(shown) : model_.texts[found->second];
  }

  bool is_text(std::string_view shown) const { return texts_.contains(std::string(shown)); }

  // kOpen if the word is none of the unknown's values.
  SlotValue value(SlotId unknown, std::string_view word) const {
    const Domain& domain = model_.domain(unknown);
    if (domain.sort == Sort::Text) {
      const auto found = texts_.find(std::string(word));
      return found == texts_.end() ? kOpen : domain.find(found->second.index);
    }
    if (domain.sort != Sort::Number && (word == "true" || word == "false"))
      return domain.find(word == "true");
    const std::optional<Integer> number = lang::mark_number(word);
    return number ? domain.find(*number) : kOpen;
  }
  bool is_value(SlotId unknown, std::string_view word) const {
    return value(unknown, word) != kOpen;
  }

  // The piece with this name, or else the only one with this capital initial; not valid if none.
  PieceId piece(std::string_view word) const {
    const auto found = pieces_.find(std::string(word));
    return found == pieces_.end() ? PieceId() : found->second;
  }

  // Whether a row of the board may hold `=`, in a value or in the name of a piece.
  bool has_equals_sign() const { return has_equals_sign_; }

 private:
  const Model& model_;
  std::unordered_map<std::string, TextId> texts_;
  std::unordered_map<std::string, PieceId> pieces_;
  bool has_equals_sign_ = false;
};

// `what` is "`pan` is a helper" or the like.
[[noreturn]] inline void refuse_helpers(Span where, const std::string& what) {
  lang::fail_at(where, what + ", and an answer leaves helpers out",
                "give only what `pzl solve` prints; `check` fills in the helpers");
}

[[noreturn]] inline void refuse_second_board(Span where) {
  lang::fail_at(where, "this answer has more than one board",
                "put a line such as `Solution 2` before each further one");
}

// The model and the words must outlive it.
class AnswerDraft {
 public:
  AnswerDraft(const Model& model, const AnswerWords& words) : model_(model), words_(words) {
    answer_.values.resize(model.unknowns.size());
    mentioned_.resize(model.slot_count());
  }

  const Model& model() const { return model_; }
  const AnswerWords& words() const { return words_; }

  // `?` leaves the unknown open, unless it is one of its values. Throws Fault, at `where`, if the
  // unknown already has another value.
  void set_value(SlotId unknown, std::string_view word, Span where) {
    mentioned_[unknown] = true;
    if (word == kOpenLabel && !words_.is_value(unknown, word)) return leave_open();
    const std::optional<Integer> number =
        model_.domain(unknown).sort == Sort::Text ? std::nullopt : lang::mark_number(word);
    std::string value = number ? number->str() : words_.text(word);
    std::optional<std::string>& held = answer_.values[unknown];
    if (held && *held != value) {
      lang::fail_at(where,
                    fmt::format("the answer gives {} two values, {} and {}",
                                slot_name(model_, unknown), in_quotes(*held), in_quotes(value)));
    }
    held = std::move(value);
    said_something_ = true;
  }

  // Cells that share both `piece` and `area` form one area. The piece "" leaves a cell bare, and
  // `?` leaves it open, unless a piece has that name.
  void set_piece(CellId cell, const std::string& piece, const std::string& area, bool one_copy) {
    if (piece == kOpenLabel && !words_.piece(piece).valid()) return leave_open();
    const auto entry = areas_.try_emplace({piece, area}, answer_.areas.size());
    if (entry.second) answer_.areas.push_back({piece, {}, one_copy});
    answer_.areas[entry.first->second].cells.push_back(cell);
    said_something_ = true;
  }

  // A name among open cells may be on a placement that is listed too.
  void set_pieces(const Drawer::Reading& drawing) {
    std::vector<bool> is_listed(drawing.pieces.size());
    for (const Answer::Area& area : answer_.areas) {
      for (const CellId cell : area.cells) {
        if (cell < is_listed.size() && area.piece == drawing.pieces[cell]) is_listed[cell] = true;
      }
    }
    for (CellId cell(0); cell < drawing.pieces.size(); ++cell.index) {
      const std::uint32_t copy = drawing.copies[cell];
      if (copy == Drawer::Reading::kAnyCopy && is_listed[cell]) continue;
      set_piece(cell, drawing.pieces[cell], std::to_string(copy),
                copy != Drawer::Reading::kAnyCopy);
    }
  }

  // Every cell that has no piece so far.
  void leave_the_rest_bare() {
    std::vector<bool> covered(model_.cells.size());
    for (const Answer::Area& area : answer_.areas) {
      for (const CellId cell : area.cells) covered[cell] = true;
    }
    for (CellId cell(0); cell < covered.size(); ++cell.index) {
      if (!covered[cell]) set_piece(cell, "", "", false);
    }
  }

  // A mark for each cell of a cut: neighbours lie in one region just if their marks are equal. `?`
  // and `.` leave a cell's borders open.
  void set_region_marks(std::span<const std::string_view> marks, Span where);
  // Whole regions, by their cells' indices. Any other cell is open. Throws Fault, at `where`.
  void set_regions(const std::vector<std::vector<std::string_view>>& regions, Span where);

  // A clue hides the unknown's value, which is none of `denied`.
  void hide(SlotId unknown, const std::vector<SlotValue>& denied) {
    answer_.hidden.push_back(unknown);
    for (const SlotValue value : denied) answer_.denials.push_back({unknown, value, true});
    said_something_ = true;
  }

  void contradict(std::string how) {
    answer_.contradictions.push_back(std::move(how));
    said_something_ = true;
  }

  // A drawing is an answer even if the board has nothing to decide.
  void count_as_answer() { said_something_ = true; }

  // Whether it was given a value, or a `?`.
  bool mentions(SlotId unknown) const { return mentioned_[unknown]; }

  void leave_open(SlotId slot) {
    mentioned_[slot] = true;
    leave_open();
  }
  void leave_open() { answer_.asks = said_something_ = true; }

  // Whether it gives every `var`, or knows that it does not.
  bool has_its_vars() const {
    return answer_.asks || std::ranges::all_of(model_.variables, [&](const Variable& variable) {
             return variable.size == 0 || !is_visible(model_, variable) ||
                    answer_.values[variable.first];
           });
  }

  bool empty() const { return !said_something_; }
  const Answer& answer() const { return answer_; }

 private:
  const Model& model_;
  const AnswerWords& words_;
  Answer answer_;
  std::map<std::pair<std::string, std::string>, std::size_t> areas_;
  std::vector<bool> mentioned_;
  bool said_something_ = false;
};

}  // namespace pzl
