// Reading names and calling functions.
#include <fmt/core.h>

#include "base/mapped.hpp"
#include "base/wording.hpp"
#include "dsl/expand/evaluator.hpp"
#include "dsl/fault.hpp"
#include "dsl/text/habits.hpp"
#include "dsl/values/inspector.hpp"

namespace pzl::lang {
namespace {

// The first statement under `node` that declares the name.
const Syntax* find_declaration(const Syntax& node, Symbol name) {
  for (const Syntax& child : node.children()) {
    if (child.form == Form::Let || child.form == Form::Param || child.form == Form::Def ||
        child.form == Form::Unknown) {
      if (child[0].symbol() == name) return &child[0];
    } else if (child.form >= Form::Block) {
      if (const Syntax* found = find_declaration(child, name)) return found;
    }
  }
  return nullptr;
}

void check_count(std::string_view usage, std::size_t fewest, std::size_t most, std::size_t given,
                 Span declared) {
  if (given >= fewest && given <= most) return;
  const std::string_view name = usage.substr(0, usage.find('('));
  const std::string wanted = fewest == most ? counted(most, "argument")
                             : most == Builtin::kMany
                                 ? "at least " + counted(fewest, "argument")
                                 : fmt::format("{} or {} arguments", fewest, most);
  const std::string help = usage.ends_with("(list)") && given > 1
                               ? fmt::format("put them in a list: `{}([a, b])`", name)
                               : fmt::format("write `{}`", usage);
  fail_at({}, fmt::format("{} takes {}, but is given {}", in_backticks(name), wanted, given),
          declared.file.valid() ? "" : help, {declared, "it is defined here"});
}

}  // namespace

void Evaluator::fail_unknown(Symbol name, Span span) const {
  if (session.names_uncertain) fail_quietly();
  const std::string_view typed = symbols.name(name);
  const std::string message = "unknown name " + in_backticks(typed);
  for (const Syntax* file : files) {
    const Syntax* declaration = find_declaration(*file, name);
    if (!declaration || declaration->span.file != span.file) continue;
    const bool later = declaration->span.end > span.begin;
    fail_at(span, message,
            later ? "a name must be declared before it is used" : "a name ends with its block",
            {declaration->span, later ? "it is declared later, here" : "it is declared here"});
  }
  const std::string& text = session.model.files[span.file].text;
  const bool is_called = text[std::min(text.find_first_not_of(' ', span.end), text.size())] == '(';
  if (const std::string definition = function_definition(typed); is_called && !definition.empty()) {
    fail_at(span, message, "define it first: `" + definition + '`');
  }
  if (const std::string habit = name_habit(typed); !habit.empty()) fail_at(span, message, habit);
  std::vector<std::string_view> known = scopes.visible_names();
  known.insert(known.end(), {"true", "false"});
  if (const std::string guess = did_you_mean(typed, known); !guess.empty())
    fail_at(span, message, guess);
  fail_at(span, message,
          "declare it with `var` or `let`; a string is written \"" + abridged(typed) + '"');
}

const Binding& Evaluator::resolve(Symbol name, Span span) {
  const Binding* binding = scopes.find(name);
  if (!binding) fail_unknown(name, span);
  if (!binding->def && !binding->builtin && binding->value.is<Missing>()) fail_quietly();
  if (binding->is_switch) ++switches_read;
  if (session.inspector) session.inspector->note_read(binding->span);
  return *binding;
}

Value Evaluator::read_name(Symbol name, Span span) {
  const Binding& binding = resolve(name, span);
  if (!binding.value.is<Missing>()) return binding.value;
  if (binding.builtin && !binding.builtin->is_called()) {
    return call_builtin(session, *binding.builtin, {}, {});
  }
  fail_at(span, in_backticks(symbols.name(name)) + " is a function, and must be called",
          binding.builtin ? fmt::format("write `{}`", binding.builtin->usage) : "");
}

Value Evaluator::call(const Syntax& node) {
  const Syntax& name = node[0];
  const std::size_t given = node.count - 1;
  const Binding& function = resolve(name.symbol(), name.span);
  const Syntax* def = function.def;
  const Builtin* builtin = function.builtin;
  if (def) {
    check_count(name_of(name), def->count - 2, def->count - 2, given, function.span);
  } else if (builtin && builtin->is_called()) {
    check_count(builtin->usage, builtin->fewest, builtin->most, given, {});
  } else {
    fail_at(name.span, in_backticks(name_of(name)) + " is not a function",
            "an index goes in `[ ]`, and a product needs `*`",
            {function.span, "it is declared here"});
  }

  auto arguments = mapped(node.children().subspan(1), [&](const Syntax& argument) {
    return Arguments::Argument{evaluate(argument), argument.span};
  });
  session.here = node.span;
  session.budget.work(4);
  if (builtin) {
    return call_builtin(session, *builtin, std::move(arguments), [&](std::string_view letter) {
      return read_name(symbols.intern(letter), node.span);
    });
  }
  return call_def(name, std::move(arguments), node.span);
}

Value Evaluator::call_def(const Syntax& name, std::vector<Arguments::Argument> arguments,
                          Span call) {
  const Syntax* def = scopes.find(name.symbol())->def;
  const Scopes::State outside = scopes.open_call(*scopes.find(name.symbol()), call);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    scopes.declare({(*def)[i + 1].symbol(), (*def)[i + 1].span, std::move(arguments[i].value)});
  }
  Value result = evaluate(def->last());
  scopes.restore(outside);
  return result;
}

void Evaluator::check_cell_function(const Syntax& name) {
  const Binding& function = resolve(name.symbol(), name.span);
  if (function.def && function.def->count == 3) return;
  fail_at(
      name.span,
      fmt::format("`by` needs a `def` of one cell, which {} is not", in_backticks(name_of(name))),
      function.builtin && function.builtin->is_called()
          ? fmt::format("define one that calls it, as in `def clue(c) = {}(c)`", name_of(name))
          : "define one, as in `def clue(c) = sum(touching(c))`",
      {function.span, "it is declared here"});
}

Value Evaluator::call_on_cell(const Syntax& name, Place cell, Span mark) {
  session.budget.work(4);
  Value result = call_def(name, {{cell, mark}}, mark);
  session.here = name.span;
  return result;
}

const Syntax& Evaluator::reading_of(const Syntax& statement, std::string_view word,
                                    std::string_view purpose) {
  const Binding* own =
      statement[0].form == Form::Headed ? scopes.find(symbols.intern(word)) : nullptr;
  if (!own) return statement[0];
  if (statement.count > 1 && statement[1].span.begin == statement[0].span.begin)
    return statement[1];
  fail_at(statement[0].span,
          fmt::format("`{}` is a name in this file, so it cannot {}", word, purpose),
          "give that name another spelling", {own->span, "it is declared here"});
}

void Evaluator::check_names(const Syntax& def) {
  const Scopes::State outside = scopes.open();
  for (const Syntax& parameter : def.children().subspan(1, def.count - 2)) {
    scopes.declare({parameter.symbol(), parameter.span});
  }
  check_expression(def.last(), def);
  scopes.restore(outside);
}

void Evaluator::check_expression(const Syntax& node, const Syntax& def) {
  session.budget.work(1);
  if (node.form == Form::Name && !scopes.find(node.symbol())) {
    if (node.symbol() != def[0].symbol()) fail_unknown(node.symbol(), node.span);
    fail_at(node.span, in_backticks(name_of(node)) + " cannot call itself: there is no recursion",
            "use a comprehension, with `sum`, `product`, `all` or `any`");
  }
  if (node.form != Form::Comprehension) {
    for (const Syntax& child : node.children()) {
      if (child.lead != token(".")) check_expression(child, def);
    }
    return;
  }
  const Scopes::State outside = scopes.state();
  for (const Syntax& clause : node[1].children()) {
    check_expression(clause.form == Form::Each ? clause.last() : clause, def);
    if (clause.form != Form::Each) continue;
    scopes.open();
    for (const Syntax& name : clause.children().first(clause.count - 1)) {
      scopes.declare({name.symbol(), name.span});
    }
  }
  check_expression(node[0], def);
  scopes.restore(outside);
}

}  // namespace pzl::lang
