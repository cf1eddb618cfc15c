// Reads a value as the kind of thing that its place calls for, or fails and says what it is.
#pragma once

#include "dsl/values/session.hpp"

namespace pzl::lang {

// Fails with "expected `wanted`, found ...".
[[noreturn]] void fail_kind(const Session& session, std::string_view wanted, const Value& found,
                            std::string help = {});

// A number, string or truth value. A cell or a link gives the value that it holds.
Value as_scalar(Session& session, const Value& value);
// The same, but not a string.
Value as_number(Session& session, const Value& value);
// A truth value, or an unknown whose values were written as truth values.
bool stands_for_truth(const Session& session, const Value& value);
// A bool or a Claim.
Value as_truth(Session& session, const Value& value);
NodeId truth_node(Session& session, const Value& value);

// These must be constant. `role` is what the value is for, as in "a width".
bool constant_truth(Session& session, const Value& value, std::string_view role);
Integer constant_integer(const Session& session, const Value& value, std::string_view role);
Text constant_text(const Session& session, const Value& value, std::string_view role);
// An integer or a string.
Key constant_key(const Session& session, const Value& value, std::string_view role);
// An integer that is at least `least`.
Integer constant_count(const Session& session, const Value& value, std::string_view role,
                       int least = 0);

// Nothing unless it is a constant whole number, truth value or string.
std::optional<Key> key_of(const Value& value);
Value value_of(const Key& key);

ListPtr as_list(Session& session, const Value& value);
// The same, charged for one pass over it.
ListPtr entries_of(Session& session, const Value& value);
// The characters of a string, each as a string.
ListPtr letters_of(Session& session, TextId text);

Place as_cell(const Session& session, const Value& value);
// A list that has only cells. A string is read as a picture.
ListPtr as_cells(Session& session, const Value& value);

}  // namespace pzl::lang
