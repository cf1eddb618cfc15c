// What the verbs that explain have in common. Text is safe for a terminal.
#pragma once

#include <string>
#include <string_view>

#include "base/json.hpp"
#include "engine/reasons/citation.hpp"
#include "engine/reasons/words.hpp"

namespace pzl {

// `mine.pzl:7: "rows": distinct(row), with row = [A, B, C]`.
std::string citation_text(const Citation& citation);
// Adds `kind`, `label`, `text`, `bindings`, `file` and `line`.
JsonObject citation_json(const Citation& citation, JsonObject json = {});

// The model must have an objective.
Citation objective_citation(const Model& model);

// The first `most` entries, which each end a line, and then a line that counts the rest.
std::string first_entries(std::size_t count, std::size_t most, const EntryText& entry);

// Every line of the text, moved right by two places.
std::string indented(std::string_view lines);

// "1.2k", "3.4G".
std::string rough_number(double number);
// "40 s", "3 h", "1.2k years".
std::string rough_duration(double seconds);
// The number that has this logarithm to base 10, to two digits: "4,700" or "2.4e15".
std::string rounded_number(long double logarithm);

}  // namespace pzl
