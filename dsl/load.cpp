#include "dsl/load.hpp"

#include <algorithm>

#include "base/mapped.hpp"
#include "dsl/fault.hpp"
#include "dsl/statements/expander.hpp"
#include "dsl/values/describe.hpp"

namespace pzl {

bool Loaded::ok() const { return std::ranges::none_of(diagnostics, &Diagnostic::is_error); }

Loaded load(const Input& input, const LoadOptions& options) {
  // Foresight only grows, and what it holds does not depend on it, so a second round is the last.
  for (lang::Foresight foresight;;) {
    lang::Expander expander(std::move(foresight), options);
    if (std::optional<Loaded> loaded = expander.expand(input)) return *std::move(loaded);
    foresight = expander.foresight();
  }
}

std::vector<std::string> listed_values(std::string_view list) {
  lang::Session session({}, Stop::never());
  lang::Evaluator evaluator(session);
  lang::Sources sources(evaluator, kNoFiles);
  const lang::Lattices lattices(evaluator, sources);
  try {
    // In brackets, `1, 2, 3` and a lone value are lists too.
    const std::string bracketed = '[' + std::string(list) + "\n]";
    const lang::Syntax& syntax = sources.parse_aside("--for", bracketed, lang::Goal::Expression);
    lang::Value value = lang::param_value(evaluator, syntax);
    if (!value.is<lang::ListPtr>() || !value.is_plain()) {
      lang::fail("the list may hold only numbers, strings, truth values and lists of them");
    }
    lang::ListPtr entries = value.get<lang::ListPtr>();
    if (syntax.count == 1 && syntax[0].form != lang::Form::Comprehension && entries->depth() > 1) {
      entries = (*entries)[0].get<lang::ListPtr>();
    }
    return mapped(*entries, [&](const auto& entry) { return lang::bare_literal(session, entry); });
  } catch (lang::Fault& fault) {
    if (!session.diagnostics.empty()) fault.diagnostic = session.diagnostics[0];
    throw Refusal(fault.sentence());
  }
}

}  // namespace pzl
