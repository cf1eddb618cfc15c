#include "base/json.hpp"
#include "base/unicode.hpp"
#include "verbs/lsp/features.hpp"

namespace pzl::lsp {
namespace {

// Where a diagnostic shows in one file: at its own place, or at the last that led there, which is a
// `use` line or a call.
std::optional<Span> place_in(const Diagnostic& diagnostic, FileId file) {
  if (diagnostic.span.file == file) return diagnostic.span;
  if (file != 0) return std::nullopt;
  for (auto aside = diagnostic.asides.rbegin(); aside != diagnostic.asides.rend(); ++aside) {
    if (aside->span.file == file) return aside->span;
  }
  return std::nullopt;
}

// The `use` line of the main file through which a file was read, or else its start.
Span use_line_of(const Analysis& analysis, FileId file) {
  const auto& uses = analysis.found.uses;
  const auto use = std::ranges::find(uses, file, &Inspection::Use::file);
  if (use == uses.end()) return {FileId(0)};
  const Span line = use->line;
  return line.file == 0 ? line : use_line_of(analysis, line.file);
}

std::string diagnostic_json(const Analysis& analysis, const Diagnostic& diagnostic, Span shown) {
  std::vector<std::string> related;
  const auto relate = [&](Span span, std::string_view text) {
    if (!span.file.valid() || (span.file == shown.file && span.begin == shown.begin &&
                               diagnostic.span.file != shown.file)) {
      return;
    }
    const std::string location = analysis.sources[span.file]->location(span.begin, span.end);
    related.push_back(
        JsonObject().raw("location", location).text("message", printable(text)).str());
  };
  std::string message = printable(diagnostic.message);
  if (diagnostic.span.file.valid() && diagnostic.span.file != shown.file) {
    const Source& used = *analysis.sources[diagnostic.span.file];
    const std::string& name = used.input.name;
    const std::uint32_t line = used.text.position_of(diagnostic.span.begin).line + 1;
    message =
        printable(name.substr(name.rfind('/') + 1)) + ':' + std::to_string(line) + ": " + message;
    relate(diagnostic.span, diagnostic.message);
  }
  for (const Diagnostic::Aside& aside : diagnostic.asides) relate(aside.span, aside.text);
  if (!diagnostic.help.empty()) message += "\nhelp: " + printable(diagnostic.help);

  JsonObject json;
  json.raw("range", analysis.sources[shown.file]->text.range(shown.begin, shown.end))
      .number("severity", static_cast<int>(diagnostic.severity) + 1)
      .text("source", "pzl")
      .text("message", message);
  if (!related.empty()) json.raw("relatedInformation", json_array(related));
  return json.str();
}

}  // namespace

std::string diagnostics_of(const Source& source, const Analysis& analysis) {
  const FileId file = analysis.id_of(source);
  std::vector<std::string> entries;
  for (const Diagnostic& diagnostic : analysis.found.diagnostics) {
    std::optional<Span> shown = place_in(diagnostic, file);
    if (!shown && file == 0) shown = use_line_of(analysis, diagnostic.span.file);
    if (shown) entries.push_back(diagnostic_json(analysis, diagnostic, *shown));
  }
  return json_array(entries);
}

}  // namespace pzl::lsp
