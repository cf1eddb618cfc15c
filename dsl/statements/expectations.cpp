#include <fmt/core.h>

#include "base/mapped.hpp"
#include "dsl/fault.hpp"
#include "dsl/statements/statements.hpp"
#include "dsl/values/coerce.hpp"
#include "dsl/values/describe.hpp"

namespace pzl::lang {

UpTo up_to_of(const Syntax& clause) {
  if (clause[0].first == token("none")) return UpTo::None;
  return clause[0].first == token("rotation") ? UpTo::Rotation : UpTo::Symmetry;
}

void Expectations::declare(const Syntax& statement) {
  Expectation expectation{statement.span};
  ListPtr picture;
  if (statement[0].form == Form::Number) {
    // A count has no limit on its digits.
    std::string digits(session_.source(statement[0].span));
    std::erase(digits, '_');
    session_.budget.work((digits.size() / 64) * (digits.size() / 64));
    expectation.count = Integer::parse(digits);
  } else if (statement[0].form == Form::Name && statement[0].first == token("some") &&
             !evaluator_.scopes.find(statement[0].symbol())) {
    expectation.is_some = true;
    expectation.picture.emplace();
  } else if (const Value value = evaluator_.evaluate(statement[0]);
             value.is<Text>() || value.is<ListPtr>()) {
    picture = given_cells(session_, value);
  } else if (value.is_truth()) {
    fail_kind(session_, "a count or a picture", value, "a rule begins with `require`");
  } else {
    expectation.count = constant_count(session_, value, "a count");
  }

  for (const Syntax& clause : statement.children().subspan(1)) {
    if (clause.form == Form::UpTo) {
      if (!expectation.count) {
        fail_at(clause.span, fmt::format("`up to` goes with a count, not with {}",
                                         picture ? "a picture" : "`some`"));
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
  for (std::size_t i = 0; i < pictures_.size(); ++i) {
    if (!pictures_[i]) continue;
    session_.here = expectations_[i].span;
    session_.budget.hold(12 * pictures_[i]->size());
    try {
      expectations_[i].picture = mapped(read_givens(session_, *pictures_[i]), &Given::choice);
    } catch (const Fault& fault) {
      session_.budget.work(200);
      expectations_[i].picture_fault = fault.sentence();
    }
  }
  return std::move(expectations_);
}

}  // namespace pzl::lang
