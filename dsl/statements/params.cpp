#include "dsl/statements/params.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/json.hpp"
#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "dsl/fault.hpp"
#include "dsl/values/describe.hpp"
#include "dsl/values/inspector.hpp"

namespace pzl::lang {
namespace {

bool has_unknowns(Session& session, const Value& value) {
  if (value.is_plain() || value.is<Place>()) return false;
  const ListPtr* list = value.as<ListPtr>();
  if (!list) return true;
  if ((*list)->has_only_cells()) return false;
  session.budget.work((*list)->size());
  for (const Value& entry : **list) {
    if (has_unknowns(session, entry)) return true;
  }
  return false;
}

// Cells count by position and mark. What is added must never change: checkpoints store it.
void digest_value(Session& session, const Value& value, Digest& digest) {
  session.budget.work(4);
  if (const ListPtr* list = value.as<ListPtr>()) {
    digest.add("[");
    for (const Value& entry : **list) digest_value(session, entry, digest);
    digest.add("]");
  } else if (const Place* cell = value.as<Place>()) {
    digest.add(fmt::format("cell({}, {}, {})", cell->x, cell->y, cell->z));
    digest_value(session, session.marks[cell->mark].value, digest);
  } else {
    digest.add(literal(session, value));
  }
}

bool same_constant(Session& session, const Value& a, const Value& b) {
  if (a.is<Missing>() || has_unknowns(session, a)) return false;
  Digest first, second;
  digest_value(session, a, first);
  digest_value(session, b, second);
  return first.high == second.high && first.low == second.low;
}

// False if JSON cannot hold the value. Readers of JSON lose the last digits of longer integers.
bool append_json(Session& session, const Value& value, std::string& json) {
  constexpr std::size_t kExactBits = 53;
  if (const ListPtr* list = value.as<ListPtr>()) {
    json += '[';
    for (std::size_t i = 0; i < (*list)->size(); ++i) {
      if (i > 0) json += ',';
      if (!append_json(session, (**list)[i], json)) return false;
    }
    json += ']';
  } else if (const Text* text = value.as<Text>()) {
    json += json_string(session.text(text->id));
  } else if (value.is<bool>() ||
             (value.is<Integer>() && value.get<Integer>().bits() <= kExactBits)) {
    json += literal(session, value);
  } else {
    return false;
  }
  return true;
}

void collect_params(const Evaluator& evaluator, const Syntax& node,
                    std::vector<std::string_view>& names) {
  if (node.form == Form::Param) names.push_back(evaluator.name_of(node[0]));
  for (const Syntax& child : node.children()) {
    if (child.form >= Form::Block) collect_params(evaluator, child, names);
  }
}

[[noreturn]] void fail_no_param(std::string_view name, Span span, std::string_view owner,
                                std::span<const std::string_view> known) {
  const std::string guess = did_you_mean(name, known);
  fail_at(span,
          fmt::format("{} has no param {}; {}", owner, in_backticks(name),
                      known.empty() ? "it has none" : "it has " + listing(known, "and")),
          guess);
}

}  // namespace

Value param_value(Evaluator& evaluator, const Syntax& expression) {
  Value value = evaluator.evaluate(expression);
  if (has_unknowns(evaluator.session, value)) {
    fail("a param must be constant, but this depends on unknowns", "name it with `let`");
  }
  return value;
}

void Params::declare(const Syntax& statement) {
  const std::string_view name = evaluator_.name_of(statement[0]);
  for (Use& use : uses_) use.declared.push_back(name);
  if (declare_fixed(statement[0])) return;

  const Value fallback = param_value(evaluator_, statement[1]);
  const auto setting = std::find_if(settings_.rbegin(), settings_.rend(),
                                    [&](const Setting& given) { return given.name == name; });
  const bool is_set = setting != settings_.rend();
  const Value value = is_set ? setting_value(*setting, fallback) : fallback;
  evaluator_.scopes.declare({.name = statement[0].symbol(),
                             .span = statement[0].span,
                             .value = value,
                             .is_switch = true});
  if (session_.inspector) session_.inspector->note_default(session_, statement[0].span, value);
  if (is_set && session_.survey) {
    const char* quotes = !fallback.is<Text>()                            ? ""
                         : setting->text.find('\n') == std::string::npos ? "\""
                                                                         : "\"\"\"";
    session_.survey->defaults.push_back({statement[1].span, quotes + setting->text + quotes});
  }
  digest_.add(name);
  digest_value(session_, value, digest_);
  if (!settable_names_.emplace(name).second) return;

  Param& param = settable_.emplace_back();
  param.name = name;
  if (value.is_plain()) {
    param.text = fallback.is<Text>() ? bare_literal(session_, value) : literal(session_, value);
  } else {
    param.text = is_set ? setting->text : session_.source(statement[1].span);
  }
  if (!append_json(session_, value, param.json)) param.json = json_string(param.text);
  session_.budget.hold(256 + param.text.size() + param.json.size());
}

bool Params::declare_fixed(const Syntax& name) {
  for (auto use = uses_.rbegin(); use != uses_.rend(); ++use) {
    for (Fixing& fixing : use->fixings) {
      session_.budget.work(1);
      if (fixing.name->symbol() != name.symbol()) continue;
      fixing.taken = true;
      fixed_names_.emplace(evaluator_.name_of(name));
      const Binding* earlier = evaluator_.scopes.find_in_innermost(name.symbol());
      if (!earlier) {
        evaluator_.scopes.declare(
            {.name = name.symbol(), .span = name.span, .value = fixing.value, .is_switch = true});
      } else if (!same_constant(session_, earlier->value, fixing.value)) {
        fail_repeated(fixing.name->span, earlier->span,
                      in_backticks(evaluator_.name_of(name)) + " already holds another value",
                      "the used file's params join this file's names: rename yours");
      }
      return true;
    }
  }
  return false;
}

Value Params::setting_value(const Setting& setting, const Value& fallback) {
  if (fallback.is<Text>() && !setting.is_expression) {
    const DecodedText decoded = decode_text(setting.text);
    if (!decoded.fault.empty()) fail("the value given for this param is not UTF-8 text");
    return Text{session_.intern(with_plain_spaces(decoded.text))};
  }
  const std::string origin = (setting.is_expression ? "with " : "-D ") + setting.name;
  return param_value(evaluator_, sources_.parse_aside(origin, setting.text, Goal::Expression));
}

void Params::begin_use(std::span<const Syntax> settings) {
  Use use;
  std::map<Symbol, Span> seen;
  for (const Syntax& setting : settings) {
    if (const auto first = seen.emplace(setting[0].symbol(), setting[0].span); !first.second) {
      fail_repeated(setting[0].span, first.first->second, "this param is set twice");
    }
    use.fixings.push_back({&setting[0], param_value(evaluator_, setting[1])});
  }
  uses_.push_back(std::move(use));
}

void Params::end_use() {
  const Use use = std::move(uses_.back());
  uses_.pop_back();
  for (const Fixing& fixing : use.fixings) {
    if (fixing.taken || session_.names_uncertain) continue;
    fail_no_param(evaluator_.name_of(*fixing.name), fixing.name->span, "the used file",
                  use.declared);
  }
}

void Params::check_settable(std::string_view name, Span span) const {
  if (settable_names_.contains(name) || session_.names_uncertain) return;
  if (fixed_names_.contains(name)) {
    fail_at(
        span, fmt::format("the param {} is fixed by a `use ... with`", in_backticks(name)),
        fmt::format("declare `param {0}` in this file, and pass it on: `with {0} = {0}`", name));
  }
  // It may be declared in a branch that other settings would take.
  std::vector<std::string_view> names;
  for (const Syntax* file : evaluator_.files) collect_params(evaluator_, *file, names);
  session_.budget.work(names.size());
  const bool in_a_file = span.file.valid();
  const bool from_expect = std::ranges::any_of(settings_, [&](const Setting& setting) {
    return setting.is_expression && setting.name == name;
  });
  if ((in_a_file || from_expect) && std::ranges::find(names, name) != names.end()) return;
  names.clear();
  for (const Param& param : settable_) names.emplace_back(param.name);
  fail_no_param(name, span, in_a_file ? "this puzzle" : session_.model.files[0].name, names);
}

}  // namespace pzl::lang
