#include "dsl/values/inspector.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/wording.hpp"
#include "dsl/values/describe.hpp"
#include "engine/model/names.hpp"

namespace pzl::lang {
namespace {

constexpr std::size_t kValuesKept = 5;
// After so many rounds, a name's values are no longer looked at.
constexpr std::size_t kValuesSeen = 100;
constexpr std::size_t kValueRoom = 200;

Inspection::Start start_of(Span span) { return {span.file, span.begin}; }

std::string sized_kind(const Session& session, const Value& value) {
  const ListPtr* list = value.as<ListPtr>();
  if (list && !(*list)->empty()) {
    return "a list of " + counted((*list)->size(), (*list)->has_only_cells() ? "cell" : "entry");
  }
  const bool is_open = value.is<Term>() || value.is<Claim>();
  return kind_of(session, value) + (is_open ? " that depends on unknowns" : "");
}

// Unlike a message, an editor has room for a string that is a picture.
std::string shown_value(const Session& session, const Value& value) {
  if (!value.is<Text>()) return brief(session, value, kValueRoom);
  const std::string& text = session.text(value.get<Text>().id);
  std::size_t size = std::min(text.size(), kValueRoom);
  while (size < text.size() && (text[size] & 0xC0) == 0x80) ++size;
  return '"' + text.substr(0, size) + (size < text.size() ? "...\"" : "\"");
}

}  // namespace

void Inspector::note_value(const Session& session, Span name, const Value& value) {
  if (value.is<Missing>()) return;
  if (has_read_blank_) blanks_.insert(start_of(name));
  Inspection::Values& values = found.values[start_of(name)];
  if (++values.times == 1) values.kind = sized_kind(session, value);
  values.has_more |= values.times > kValuesSeen;
  if (values.has_more) return;
  std::string text = shown_value(session, value);
  if (std::ranges::find(values.first, text) != values.first.end()) return;
  values.has_more = values.first.size() == kValuesKept;
  if (!values.has_more) values.first.push_back(std::move(text));
}

void Inspector::note_unknowns(const Session& session, Span name, std::size_t count,
                              const ListPtr& values) {
  Inspection::Values& noted = found.values[start_of(name)];
  if (noted.times > 1) return;
  noted.kind =
      fmt::format("{} one of {}", count == 1 ? "an unknown," : counted(count, "unknown") + ", each",
                  brief(session, values));
}

void Inspector::note_cell(const Session& session, std::string_view name, Span mark, Place cell) {
  found.cells[std::string(name)] = {mark, point_name(session.model, cell.at())};
}

void Inspector::note_default(const Session& session, Span name, const Value& value) {
  if (purpose != Purpose::Form || name.file != 0) return;
  const ListPtr* list = value.as<ListPtr>();
  const Text* text = value.as<Text>();
  if (list ? (*list)->empty() : text && session.text(text->id).empty())
    blanks_.insert(start_of(name));
}

void Inspector::note_read(Span name) { has_read_blank_ |= blanks_.contains(start_of(name)); }

void Inspector::note_error(const Diagnostic& error) {
  // No setting would declare a name.
  if (has_read_blank_ && !error.message.starts_with("unknown name")) {
    excused_.insert(start_of(error.span));
  }
}

Inspection Inspector::finish(Loaded loaded) {
  for (Diagnostic& diagnostic : loaded.diagnostics) {
    if (!excused_.contains(start_of(diagnostic.span))) continue;
    diagnostic.severity = Diagnostic::Severity::Note;
    diagnostic.message = "while a param is blank, " + diagnostic.message;
  }
  found.diagnostics = std::move(loaded.diagnostics);
  found.params = std::move(loaded.params);
  return std::move(found);
}

}  // namespace pzl::lang
