#include "engine/reasons/refuse_rule.hpp"

#include <fmt/core.h>

#include "base/refusal.hpp"
#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "engine/model/names.hpp"
#include "engine/model/visible.hpp"
#include "engine/reasons/citation.hpp"
#include "engine/reasons/words.hpp"

namespace pzl {
namespace {

constexpr std::size_t kLongestRefused = 120;

// "mine.pzl:7: ".
std::string place_prefix(const Model& model, Span span) {
  if (!span.file.valid()) return "";
  return fmt::format("{}:{}: ", model.files[span.file].name,
                     SourceMap(model.files).locate(span).line);
}

}  // namespace

void refuse_rule(const Model& model, RuleId rule, std::string_view problem) {
  const SourceMap sources(model.files);
  const Span span = model.rules[rule].span;
  if (const Rule::Kind kind = model.rules[rule].kind;
      kind == Rule::Kind::Clue || kind == Rule::Kind::Cut) {
    const std::string what =
        kind == Rule::Kind::Cut ? "cut into regions" : Citations(model).of(rule).text;
    throw Refusal(fmt::format("{}the {} {}", place_prefix(model, span), what, problem));
  }
  const std::string name = span.file.valid() && model.rules[rule].label == 0
                               ? std::string(sources.text(span))
                               : rule_name(model, sources, rule);
  throw Refusal(fmt::format("{}the rule `{}` {}", place_prefix(model, span),
                            one_line(name, kLongestRefused), problem));
}

void refuse_objective(const Model& model, std::string_view problem) {
  const Span span = model.objective->span;
  throw Refusal(fmt::format("{}the objective `{} {}` {}", place_prefix(model, span),
                            model.objective->maximises ? "maximise" : "minimise",
                            one_line(SourceMap(model.files).text(span), kLongestRefused), problem));
}

void refuse_any_helper(const Model& model, std::string_view format) {
  const auto refuse = [&](Span span, std::string_view name) {
    throw Refusal(
        fmt::format("{}{} would count each filling of the helper {} as a solution; try --to cnf",
                    place_prefix(model, span), format, name));
  };
  if (model.has_values() && !has_visible_values(model)) refuse(model.values_span, "values");
  if (model.has_links() && !has_visible_links(model)) refuse(model.links.span, "links");
  if (!model.joins.ends.empty() && !has_visible_regions(model)) refuse(model.joins.span, "regions");
  for (const Variable& variable : model.variables) {
    if (!is_visible(model, variable)) refuse(variable.span, in_backticks(variable.name));
  }
  if (model.helper_pieces) refuse(model.pieces[0].span, "pieces");
}

}  // namespace pzl
