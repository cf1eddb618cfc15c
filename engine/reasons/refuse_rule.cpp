#include "engine/reasons/refuse_rule.hpp"

#include <fmt/core.h>

#include "base/refusal.hpp"
#include "base/unicode.hpp"
#include "engine/model/names.hpp"
#include "engine/reasons/words.hpp"

namespace pzl {

void refuse_rule(const Model& model, RuleId rule, std::string_view problem) {
  constexpr std::size_t kLongest = 120;
  const SourceMap sources(model.files);
  const Span span = model.rules[rule].span;
  std::string name = rule_name(model, sources, rule);
  std::string place;
  if (span.file.valid()) {
    place = fmt::format("{}:{}: ", model.files[span.file].name, sources.locate(span).line);
    if (model.rules[rule].label == 0) name = sources.text(span);
  }
  throw Refusal(fmt::format("{}the rule `{}` {}", place, one_line(name, kLongest), problem));
}

}  // namespace pzl
