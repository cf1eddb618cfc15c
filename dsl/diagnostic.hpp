#pragma once

#include <string>
#include <vector>

#include "engine/model/source.hpp"

namespace pzl {

struct Diagnostic {
  enum class Severity { Error, Warning, Note };

  // A second place that helps: an earlier declaration, or a loop, call or `use` that led here.
  struct Aside {
    Span span;
    std::string text;
  };

  bool is_error() const { return severity == Severity::Error; }

  Severity severity = Severity::Error;
  Span span;  // With no valid file, the message is about the command, not a place.
  std::string message;
  std::string help;  // The cure, where it is known.
  std::vector<Aside> asides;
  std::uint64_t lines_before = 0;  // For a streamed file, whose text is kept only from here on.
};

// "FILE:LINE:COLUMN: error: ...", the marked source line and the rest, each line ending in "\n".
// Control characters in the user's text are made visible.
std::string render(const Diagnostic& diagnostic, const std::vector<SourceFile>& files, bool colour);

}  // namespace pzl
