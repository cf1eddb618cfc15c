// The `draw` statement.
#include "engine/model/drawing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/mapped.hpp"
#include "base/wording.hpp"
#include "dsl/fault.hpp"
#include "dsl/statements/statements.hpp"
#include "dsl/values/cells.hpp"
#include "dsl/values/coerce.hpp"
#include "dsl/values/describe.hpp"

namespace pzl::lang {
namespace {

using Style = Drawing::Style;

constexpr std::uint64_t kDrawnBytes = 128;

// In the order of Drawing::Grid.
constexpr auto kGridWords = std::to_array<std::string_view>({"squares", "dots", "points", "blank"});
// In the order of Drawing::Style. Plain and Sign have no word.
constexpr auto kStyleWords = std::to_array<std::string_view>(
    {"", "corner", "block", "circle", "disc", "", "outline", "cage", "line", "shaded", "blank"});

constexpr Style kCellStyles[] = {Style::Corner, Style::Circle,  Style::Disc, Style::Block,
                                 Style::Shaded, Style::Outline, Style::Cage, Style::Line};
constexpr Style kListStyles[] = {Style::Outline, Style::Cage, Style::Line, Style::Circle,
                                 Style::Disc};
constexpr Style kValueStyles[] = {Style::Shaded, Style::Blank, Style::Circle, Style::Disc};

const Syntax* clause_of(const Syntax& statement, char word) {
  const auto clause = std::ranges::find(statement.children(), word, &Syntax::lead);
  return clause == statement.children().end() ? nullptr : &*clause;
}

// A style's word, other than `arrow`, wins over a name. Anything else must give a string.
Drawing::Look read_look(Evaluator& evaluator, const Syntax* style, std::span<const Style> allowed,
                        std::string_view subject) {
  if (!style) return {};
  const auto words = mapped(allowed, [](Style one) { return kStyleWords[static_cast<int>(one)]; });
  if (style->form == Form::Name) {
    const std::string_view word = evaluator.name_of(*style);
    const auto known = std::ranges::find(words, word);
    if (known != words.end()) return {allowed[known - words.begin()]};
    const Binding* binding = evaluator.scopes.find(style->symbol());
    if (!binding || binding->builtin) {
      if (word == "arrow" && std::ranges::count(allowed, Style::Line) > 0)
        return {Style::Line, "", true};
      fail_at(style->span, fmt::format("{} cannot be drawn as {}", subject, in_backticks(word)),
              guess_or(word, words, "write " + listing(words, "or") + ", or a string"));
    }
  }
  Session& session = evaluator.session;
  return {Style::Sign,
          session.text(constant_text(session, evaluator.evaluate(*style), "a sign").id)};
}

std::vector<Point> points_of(const List& cells) {
  return mapped(cells, [](const Value& cell) { return cell.get<Place>().at(); });
}

bool goes_round_cells(Style style) {
  return style == Style::Outline || style == Style::Cage || style == Style::Line;
}

Drawing::Mark drawn_mark(Session& session, Place place) {
  // Drawing a mark is not reading it as a clue, so the warning for unread marks stays.
  const Value& mark = session.marks[place.mark].value;
  Drawing::Mark drawn{place.at(), bare_literal(session, mark), mark.is<Integer>()};
  session.budget.hold(kDrawnBytes + drawn.text.size());
  return drawn;
}

}  // namespace

Drawings::Drawings(Evaluator& evaluator)
    : evaluator_(evaluator), session_(evaluator.session), drawing_(std::make_shared<Drawing>()) {}

void Drawings::declare(const Syntax& statement) {
  drawing_->has_draw_lines = true;
  const Syntax* style = clause_of(statement, token("as"));
  const Syntax* between = clause_of(statement, token("between"));
  const Syntax& subject = evaluator_.reading_of(statement, "value", "draw a value");
  const bool is_headed = subject.form == Form::Headed;
  const auto grid = style && style->form == Form::Name && !is_headed
                        ? std::ranges::find(kGridWords, evaluator_.name_of(*style))
                        : kGridWords.end();
  const std::size_t marks = drawing_->marks.size();
  bool has_marks = false;
  if (is_headed) {
    add_value(subject[0], style);
  } else if (grid != kGridWords.end()) {
    set_grid(subject, static_cast<Drawing::Grid>(grid - kGridWords.begin()));
  } else {
    has_marks = add_cells(subject, style);
  }
  if (between && !has_marks)
    fail_at(between->span, "only marks can be drawn `between`",
            "`shift` moves cells by whole steps");
  for (Drawing::Mark& mark : std::span(drawing_->marks).subspan(marks)) mark.between = between;
}

void Drawings::add_value(const Syntax& value, const Syntax* style) {
  const Key key = constant_key(session_, evaluator_.evaluate(value), "the value to draw");
  if (!style) fail("this value needs a style", "write, for instance, `draw value 1 as shaded`");
  session_.budget.hold(kDrawnBytes);
  values_.emplace_back(key, value.span);
  drawing_->values.push_back({0, read_look(evaluator_, style, kValueStyles, "a value")});
}

void Drawings::set_grid(const Syntax& subject, Drawing::Grid grid) {
  const ListPtr cells = as_cells(session_, evaluator_.evaluate(subject));
  drawing_->grid = grid;
  grid_span_ = subject.span;
  drawing_->paper = mapped(distinct_places(session_, *cells), &Place::at);
}

bool Drawings::add_cells(const Syntax& subject, const Syntax* style) {
  const Value value = evaluator_.evaluate_shown(subject);
  const SiftedPtr* sifted = value.as<SiftedPtr>();
  const ListPtr* list = value.as<ListPtr>();
  if (list && !(*list)->has_only_cells() && !(**list)[0].is<Place>()) {
    if (!style) fail("lists of cells need a style", "add `as outline`, `as cage` or `as line`");
    const auto groups = mapped(**list, [&](const Value& one) { return as_cells(session_, one); });
    const Drawing::Look look = read_look(evaluator_, style, kListStyles, "lists of cells");
    for (const ListPtr& group : groups) add_group(*group, look);
    return false;
  }
  const ListPtr cells = as_cells(session_, sifted ? Value((*sifted)->entries) : value);
  const Drawing::Look look = read_look(evaluator_, style, kCellStyles, "cells");
  if (goes_round_cells(look.style)) {
    if (sifted) fail_at(subject.span, "a filter that reads unknowns can choose only marks to draw");
    add_group(*cells, look);
    return false;
  }
  for (std::size_t i = 0; i < cells->size(); ++i) {
    Drawing::Mark& mark = drawing_->marks.emplace_back(drawn_mark(session_, cells->cell(i)));
    mark.look = look;
    session_.budget.hold(look.sign.size());
    if (!sifted || (*sifted)->listed[i] == session_.yes) continue;
    mark.is_there = (*sifted)->listed[i];
    conditions_.emplace_back(mark.is_there, subject.span);
  }
  return true;
}

void Drawings::add_group(const List& cells, const Drawing::Look& look) {
  session_.budget.hold(kDrawnBytes + look.sign.size() + sizeof(Point) * cells.size());
  if (!cells.empty()) drawing_->groups.push_back({points_of(cells), look});
}

// A later line for a value wins, so that a file can overrule one that it uses.
void Drawings::find_values() {
  const Model& model = session_.model;
  std::map<SlotValue, Drawing::Look> looks;
  for (std::size_t i = 0; i < values_.size(); ++i) {
    const auto& [key, span] = values_[i];
    if (!model.has_values())
      fail_at(span, "the board holds no values to draw", "add a line such as `values 0..1`");
    const SlotValue value = board_value(model, key);
    if (value == kOpen) {
      fail_at(span, brief(session_, value_of(key)) + " is not a value of the board",
              value_listing(model));
    }
    looks[value] = drawing_->values[i].look;
  }
  drawing_->values.clear();
  for (const auto& [value, look] : looks) drawing_->values.push_back({value, look});
}

void Drawings::finish(std::span<const Place> givens) {
  Model& model = session_.model;
  find_values();
  if (session_.board && !drawing_->paper.empty()) {
    if (drawing_->paper != mapped(model.cells, &Cell::at))
      fail_at(grid_span_, "only the whole board can be drawn as a grid",
              "write `draw board as ...`");
    drawing_->paper.clear();
  }
  if (model.has_helpers() && !conditions_.empty()) {
    const std::vector<SlotId> helpers = helpers_read(model);
    for (const auto& [condition, span] : conditions_) {
      if (helpers[condition].valid()) fail_reading_helper(model, span, "draw", helpers[condition]);
    }
  }
  std::set<Point> named;
  for (const Drawing::Mark& mark : drawing_->marks) {
    if (!mark.is_there.valid() && (mark.look.style != Style::Shaded || !mark.text.empty()))
      named.insert(board_place(session_, mark.at).at());
  }
  for (const Place& given : givens) {
    if (named.insert(given.at()).second) drawing_->marks.push_back(drawn_mark(session_, given));
  }
  model.drawing = drawing_;
}

}  // namespace pzl::lang
