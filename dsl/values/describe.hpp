// Values in words.
#pragma once

#include "dsl/values/session.hpp"

namespace pzl::lang {

// "a number", "a list of cells".
std::string kind_of(const Session& session, const Value& value);

// A short form for messages and loop bindings: `3`, `"red"`, `[A, cell(1, 2), ...]`. A list is cut
// short once its text is `room` long.
std::string brief(const Session& session, const Value& value, std::size_t room = 60);

// A plain value in full, as it would be typed.
std::string literal(Session& session, const Value& value);

// The same, but a string has no quotes.
std::string bare_literal(Session& session, const Value& value);

}  // namespace pzl::lang
