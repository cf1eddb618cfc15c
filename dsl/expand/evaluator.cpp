#include "dsl/expand/evaluator.hpp"

#include <algorithm>

#include "base/unicode.hpp"
#include "dsl/fault.hpp"
#include "dsl/text/picture.hpp"
#include "dsl/values/cells.hpp"
#include "dsl/values/coerce.hpp"
#include "dsl/values/describe.hpp"
#include "dsl/values/operations.hpp"

namespace pzl::lang {
namespace {

Span inside_quotes(Span span, std::uint32_t quotes) {
  return {span.file, span.begin + quotes, span.end - quotes};
}

bool is_negative_literal(const Syntax& node) {
  return node.form == Form::Negate && node[0].form == Form::Number;
}

// Whether every index that could be negative is written as a literal: `-1`, `[0, -1]`, `-3..-1`.
bool counts_from_end(const Syntax& index) {
  if (index.form != Form::List && index.form != Form::Range) return is_negative_literal(index);
  return std::ranges::all_of(index.children(), [&](const Syntax& part) {
    return is_negative_literal(part) || (index.form == Form::List && part.form == Form::Number);
  });
}

}  // namespace

Value Evaluator::evaluate(const Syntax& expression) {
  session.here = expression.span;
  session.budget.work(1);
  if (expression.form == Form::Name) return read_name(expression.symbol(), expression.span);
  if (expression.form == Form::Number && expression.payload != Syntax::kLongNumber) {
    return Integer(expression.payload);
  }
  scopes.enter_step();
  Value value = evaluate_compound(expression);
  scopes.leave_step();
  session.here = expression.span;
  return value;
}

Value Evaluator::evaluate_shown(const Syntax& expression) {
  showing_ = true;
  try {
    Value value = evaluate(expression);
    showing_ = false;
    return value;
  } catch (const Fault&) {
    showing_ = false;
    throw;
  }
}

Value Evaluator::evaluate_compound(const Syntax& node) {
  switch (node.form) {
    case Form::Word:
      return node.first == token("true");
    case Form::FString:
      return f_string(node);
    case Form::List:
      return list(node);
    case Form::Comprehension:
      return comprehension(node);
    case Form::Call:
      return call(node);
    case Form::Postfix:
      return postfix(node);
    case Form::Power:
      return powers(node);
    case Form::Negate:
      return negative(session, evaluate(node[0]));
    case Form::Product:
      return products(node);
    case Form::Sum:
      return sums(node);
    case Form::Range:
      return range(node);
    case Form::Comparison:
      return comparisons(node);
    case Form::Not:
    case Form::And:
    case Form::Or:
    case Form::Implies:
      return connectives(node);
    case Form::Conditional:
      return conditional(node);
    default:
      return constant_literal(node);
  }
}

Value Evaluator::constant_literal(const Syntax& node) {
  if (node.form == Form::Picture) return picture_at(session, inside_quotes(node.span, 3));
  Value& value = literals_[&node];
  if (!value.is<Missing>()) return value;
  session.budget.hold(64);
  if (node.form == Form::Number) {
    std::string digits(session.source(node.span));
    std::erase(digits, '_');
    return value = mark_number(digits).value_or(0);
  }
  const Span source = inside_quotes(node.span, node.form == Form::String ? 1 : 0);
  return value = Text{session.intern(with_plain_spaces(session.source(source))), source};
}

Value Evaluator::f_string(const Syntax& node) {
  std::string text;
  for (const Syntax& part : node.children()) {
    const Value value = evaluate(part);
    if (value.is_listlike()) fail_kind(session, "a number or a string in an f-string", value);
    if (!value.is_plain()) constant_key(session, value, "a part of an f-string");
    text += bare_literal(session, value);
    session.budget.foresee(6 * text.size());
  }
  return Text{session.intern(text)};
}

Value Evaluator::list(const Syntax& node) {
  // In `[e for ...]` the brackets belong to the comprehension.
  if (node.count == 1 && node[0].form == Form::Comprehension) return evaluate(node[0]);
  return list_of(session.budget, node.count, [&](std::size_t i) { return evaluate(node[i]); });
}

Value Evaluator::comprehension(const Syntax& node) {
  ListBuilder entries(session.budget);
  std::vector<NodeId> listed;
  NodeId kept = session.yes;
  const auto add = [&] {
    entries.add(evaluate(node[0]));
    if (showing_) listed.push_back(kept);
  };
  for_each_round(node[1], add, showing_ ? &kept : nullptr);
  const ListPtr list = entries.finish();
  if (std::ranges::count(listed, session.yes) == std::ssize(listed)) return list;
  list->hold(8 * listed.size());
  return std::make_shared<const Sifted>(Sifted{list, std::move(listed)});
}

Value Evaluator::postfix(const Syntax& node) {
  const Value subject = evaluate(node[0]);
  Value value = subject;
  std::vector<Value> indices;
  for (const Syntax& suffix : node.children().subspan(1)) {
    if (suffix.lead == token(".")) {
      session.here = {node.span.file, node.span.begin, suffix.span.end};
      session.budget.work(1);
      value = cell_field(session, value, name_of(suffix));
      continue;
    }
    const Value index = evaluate(suffix);
    if (suffix.form == Form::Range && suffix[0].form == Form::Number &&
        is_negative_literal(suffix[1])) {
      session.warn(suffix.span, "this range is empty, since its end is below its start",
                   "to reach the last entry, end it at `len(list) - 1`");
    }
    if (!value.is_listlike() && !value.is<Text>()) session.here = node[0].span;
    value = subscript(session, value, index, counts_from_end(suffix));
    if (node.count > 2 || !index.is_plain()) indices.push_back(index);
  }
  if (indices.size() + 1 == node.count) spell_lookup(subject, indices, value);
  return value;
}

Value Evaluator::conditional(const Syntax& node) {
  std::vector<std::pair<NodeId, Value>> undecided;
  std::size_t at = 0;
  for (; at + 1 < node.count; at += 2) {
    const Value condition = as_truth(session, evaluate(node[at + 1]));
    if (const Claim* claim = condition.as<Claim>()) {
      undecided.emplace_back(claim->holds, evaluate(node[at]));
    } else if (condition.get<bool>()) {
      break;
    }
  }
  Value value = evaluate(node[at]);
  session.here = node.span;
  for (auto branch = undecided.rbegin(); branch != undecided.rend(); ++branch) {
    value = select_if(session, branch->first, branch->second, value);
  }
  return value;
}

}  // namespace pzl::lang
