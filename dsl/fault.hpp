// How the parts of the loader give up on a statement.
#pragma once

#include <string>
#include <utility>

#include "dsl/diagnostic.hpp"

namespace pzl::lang {

// A mistake in the user's file. With no span, it lies where the loader was at work. A limit that is
// passed is a Refusal instead, which ends the whole load.
struct Fault {
  enum class Kind {
    Plain,
    Undefined,  // With unknowns involved, this would only make a value undefined.
    Echo,       // It follows from an earlier mistake, and is not reported.
  };

  Diagnostic diagnostic;
  Kind kind = Kind::Plain;

  // The message and the cure in one line, for where no place can be shown.
  std::string sentence() const {
    return diagnostic.help.empty() ? diagnostic.message
                                   : diagnostic.message + " (" + diagnostic.help + ")";
  }
};

inline Diagnostic error_at(Span span, std::string message, std::string help = {}) {
  return {Diagnostic::Severity::Error, span, std::move(message), std::move(help)};
}

// Where `part` of `text` lies, if `text` itself begins at `source`.
inline Span span_in(std::string_view text, std::string_view part, Span source = {FileId(0)}) {
  const auto begin = static_cast<std::uint32_t>(source.begin + (part.data() - text.data()));
  return {source.file, begin, static_cast<std::uint32_t>(begin + part.size())};
}

[[noreturn]] void fail(std::string message, std::string help = {});
// The aside is shown if it has a place.
[[noreturn]] void fail_at(Span span, std::string message, std::string help = {},
                          Diagnostic::Aside aside = {});
// For something that may be done only once: `what` is said at `again`, and `first` is shown too.
[[noreturn]] void fail_repeated(Span again, Span first, std::string what, std::string help = {});
[[noreturn]] void fail_undefined(std::string message, std::string help = {});
[[noreturn]] void fail_quietly();

// Throws the Refusal "`subject` has more than 1,000 `noun`s, the limit".
[[noreturn]] void refuse_over(std::string_view subject, std::size_t limit, std::string_view noun);

}  // namespace pzl::lang
