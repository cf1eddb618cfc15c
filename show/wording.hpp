// Small pieces of text for people. Unlike a message about a file, a result is never abridged.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/wording.hpp"

namespace pzl {

using lang::grouped_digits;
using lang::in_a_list;
using lang::lower_case;

// "1 solution", "2,339 solutions".
std::string counted(const Integer& number, std::string_view noun);
// The user's text between backticks, cut short if it is long.
std::string in_quotes(std::string_view text);
// "did you mean `count`?", if one of the names is close to `typed` or holds it.
std::string guess_or(std::string_view typed, const std::vector<std::string_view>& names,
                     const std::string& otherwise);

// The parts that are not empty.
std::vector<std::string_view> split(std::string_view text, char separator);
// Whether `word` is one of `words`, which have spaces between them.
bool has_word(std::string_view words, std::string_view word);

}  // namespace pzl
