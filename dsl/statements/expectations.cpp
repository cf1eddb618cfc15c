#include <fmt/core.h>

#include <algorithm>

#include "dsl/fault.hpp"
#include "dsl/statements/statements.hpp"
#include "dsl/values/cells.hpp"
#include "dsl/values/coerce.hpp"
#include "dsl/values/describe.hpp"
#include "dsl/values/links.hpp"
#include "dsl/values/nodes.hpp"
#include "engine/model/names.hpp"

namespace pzl::lang {

UpTo up_to_of(const Syntax& clause) {
  if (clause[0].first == token("none")) return UpTo::None;
  return clause[0].first == token("rotation") ? UpTo::Rotation : UpTo::Symmetry;
}

// Gives the cells, if it is a picture.
ListPtr Expectations::read_subject(const Syntax& subject, Expectation& expectation) {
  const auto is_word = [&](char word) {
    return subject.form == Form::Name && subject.first == word &&
           !evaluator_.scopes.find(subject.symbol());
  };
  if (subject.form == Form::Headed) {
    expectation.best =
        constant_integer(session_, evaluator_.evaluate(subject[0]), "the best value");
  } else if (subject.form == Form::Number) {
    // A count has no limit on its digits.
    std::string digits(session_.source(subject.span));
    std::erase(digits, '_');
    session_.budget.work((digits.size() / 64) * (digits.size() / 64));
    expectation.count = Integer::parse(digits);
  } else if (is_word(token("some"))) {
    expectation.is_some = true;
    expectation.picture.emplace();
  } else if (is_word(token("best"))) {
    fail_at(subject.span, "`expect best` needs the best value",
            "write it next, as in `expect best 55`");
  } else if (const Value value = evaluator_.evaluate(subject);
             value.is<Text>() || value.is<ListPtr>()) {
    return given_cells(session_, value);
  } else if (value.is_truth()) {
    fail_kind(session_, "a count or a picture", value, "a rule begins with `require`");
  } else {
    expectation.count = constant_count(session_, value, "a count");
  }
  return nullptr;
}

// The marks may suit only the line's own settings, so a fault in them is kept for when it is run.
void Expectations::demand_clues(const List& cells, const Syntax& function,
                                Expectation& expectation) {
  evaluator_.check_cell_function(function);
  survey_marks(evaluator_, cells, &function, true);
  const Scopes::State outside = evaluator_.scopes.state();
  try {
    session_.here = expectation.span;
    for (const ReadClue& clue : read_clues(evaluator_, cells, function)) {
      if (clue.holds.valid()) expectation.demands.push_back(clue.holds);
    }
    expectation.picture.emplace();
  } catch (const Fault& fault) {
    if (fault.kind == Fault::Kind::Echo) throw;
    evaluator_.scopes.restore(outside);
    expectation.picture_fault = fault.sentence();
  }
}

// Marks that are no values name regions, a different one each. Gives the other cells.
ListPtr Expectations::demand_regions(const ListPtr& picture, Expectation& expectation) {
  const Model& model = session_.model;
  if (model.regions == Regions::None) return picture;
  ListBuilder rest(session_.budget);
  std::map<Key, CellId> firsts;
  for (std::size_t i = 0; i < picture->size(); ++i) {
    const Place place = given_place(session_, *picture, i);
    const Key mark = read_mark(session_, place);
    const CellId cell = session_.need_board().region.find(place.at());
    if (board_value(model, mark) != kOpen) {
      rest.add(place);
    } else if (!cell.valid()) {
      fail(fmt::format("the mark {} at {} is off the board", brief(session_, value_of(mark)),
                       point_name(model, place.at())));
    } else if (const auto first = firsts.find(mark); first != firsts.end()) {
      expectation.demands.push_back(same_region_node(session_, first->second, cell));
    } else if (mark != Key{true, 0}) {
      for (const auto& other : firsts) {
        expectation.demands.push_back(
            not_node(session_, same_region_node(session_, other.second, cell)));
      }
      firsts.emplace(mark, cell);
    }
  }
  return rest.finish();
}

void Expectations::declare(const Syntax& statement) {
  Expectation expectation{statement.span, statement[0].span};
  ListPtr picture =
      read_subject(evaluator_.reading_of(statement, "best", "ask for the best value"), expectation);
  const Syntax* function = nullptr;
  for (const Syntax& clause : statement.children()) {
    if (clause.span.begin == statement[0].span.begin) continue;
    if (clause.lead == token("by")) {
      if (!picture) fail_at(clause.span, "`by` goes with a picture");
      function = &clause;
      continue;
    }
    if (clause.form == Form::UpTo) {
      if (!expectation.count) {
        fail_at(clause.span, fmt::format("`up to` goes with a count, not with {}",
                                         picture            ? "a picture"
                                         : expectation.best ? "`best`"
                                                            : "`some`"));
      }
      expectation.up_to = up_to_of(clause);
      continue;
    }
    // The value goes by its text, since it may use names that are declared after the param.
    const Value value = param_value(evaluator_, clause[1]);
    expectation.settings.push_back(
        {std::string(evaluator_.name_of(clause[0])),
         value.is_plain() ? literal(session_, value) : std::string(session_.source(clause[1].span)),
         true});
    session_.budget.hold(96 + expectation.settings.back().text.size());
    names_set_.push_back(&clause[0]);
  }
  if (function) demand_clues(*std::exchange(picture, nullptr), *function, expectation);
  session_.budget.hold(256);
  expectations_.push_back(std::move(expectation));
  pictures_.push_back(std::move(picture));
}

std::vector<Expectation> Expectations::finish() {
  std::vector<std::vector<SlotValue>> covers;
  for (std::size_t i = 0; i < pictures_.size(); ++i) {
    if (!pictures_[i]) continue;
    session_.here = expectations_[i].span;
    survey_marks(evaluator_, *pictures_[i], nullptr, true);
    try {
      const ListPtr cells = demand_regions(pictures_[i], expectations_[i]);
      const bool is_done = cells->empty() && session_.model.fills_board();
      const std::vector<Given> givens =
          is_done ? std::vector<Given>() : read_givens(session_, *cells);
      if (covers.empty() && std::ranges::count(givens, kOpen, &Given::value) > 0)
        covers = cover_values(session_.model);
      Part choices = given_choices(session_.model, givens, covers);
      session_.budget.hold(sizeof(Choice) * choices.size());
      expectations_[i].picture = std::move(choices);
    } catch (const Fault& fault) {
      session_.budget.work(200);
      expectations_[i].picture_fault = fault.sentence();
    }
  }
  return std::move(expectations_);
}

}  // namespace pzl::lang
