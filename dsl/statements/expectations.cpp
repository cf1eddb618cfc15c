#include <fmt/core.h>

#include <algorithm>

#include "dsl/fault.hpp"
#include "dsl/statements/statements.hpp"
#include "dsl/values/coerce.hpp"
#include "dsl/values/describe.hpp"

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
  if (subject.form == Form::Best) {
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

void Expectations::declare(const Syntax& statement) {
  Expectation expectation{statement.span};
  const std::size_t readings = statement.count > 1 && statement[1].form < Form::Block ? 2 : 1;
  const Binding* own_best = statement[0].form == Form::Best
                                ? evaluator_.scopes.find(evaluator_.symbols.intern("best"))
                                : nullptr;
  if (own_best && readings == 1) {
    fail_at(statement[0].span, "`best` is a name in this file, so it cannot ask for the best value",
            "give that name another spelling", {own_best->span, "it is declared here"});
  }
  ListPtr picture = read_subject(statement[own_best ? 1 : 0], expectation);

  for (const Syntax& clause : statement.children().subspan(readings)) {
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
  session_.budget.hold(256);
  expectations_.push_back(std::move(expectation));
  pictures_.push_back(std::move(picture));
}

std::vector<Expectation> Expectations::finish() {
  std::vector<std::vector<SlotValue>> covers;
  for (std::size_t i = 0; i < pictures_.size(); ++i) {
    if (!pictures_[i]) continue;
    session_.here = expectations_[i].span;
    try {
      const std::vector<Given> givens = read_givens(session_, *pictures_[i]);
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
