// Fills in an Inspection while a file is expanded. It charges nothing to the budget, so that an
// editor and the command accept the same files.
#pragma once

#include "dsl/inspect.hpp"
#include "dsl/values/session.hpp"

namespace pzl::lang {

class Inspector {
 public:
  explicit Inspector(Purpose given) : purpose(given) {}

  const Purpose purpose;
  Inspection found;

  void note_value(const Session& session, Span name, const Value& value);
  // After `note_value`, for a name that `var` declares.
  void note_unknowns(const Session& session, Span name, std::size_t count, const ListPtr& values);
  void note_cell(const Session& session, std::string_view name, Span mark, Place cell);
  // Just before its file is read.
  void note_use(Span line) { found.uses.push_back({line, FileId(found.files.size())}); }

  // A form's param may be blank, "" or [], and the errors that follow from that are only notes.
  void note_default(const Session& session, Span name, const Value& value);
  void begin_statement() { has_read_blank_ = false; }
  void note_read(Span name);
  void note_error(const Diagnostic& error);

  Inspection finish(Loaded loaded);

 private:
  std::set<Inspection::Start> blanks_;  // Those params, and the names that are made from them.
  std::set<Inspection::Start> excused_;
  bool has_read_blank_ = false;
};

}  // namespace pzl::lang
