#include "dsl/fault.hpp"

#include "base/refusal.hpp"
#include "base/wording.hpp"

namespace pzl::lang {

void fail(std::string message, std::string help) {
  fail_at({}, std::move(message), std::move(help));
}

void fail_at(Span span, std::string message, std::string help, Diagnostic::Aside aside) {
  Diagnostic error = error_at(span, std::move(message), std::move(help));
  if (aside.span.file.valid()) error.asides.push_back(std::move(aside));
  throw Fault{std::move(error)};
}

void fail_repeated(Span again, Span first, std::string what, std::string help) {
  const bool is_same = first.file == again.file && first.begin == again.begin;
  fail_at(again, std::move(what), std::move(help), {is_same ? Span() : first, "the first is here"});
}

void fail_undefined(std::string message, std::string help) {
  throw Fault{error_at({}, std::move(message), std::move(help)), Fault::Kind::Undefined};
}

void fail_quietly() { throw Fault{{}, Fault::Kind::Echo}; }

void refuse_over(std::string_view subject, std::size_t limit, std::string_view noun) {
  throw Refusal(std::string(subject) + " has more than " + counted(limit, noun) + ", the limit");
}

}  // namespace pzl::lang
