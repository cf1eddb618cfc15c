// Small pieces of English: numbers, plurals, lists, quotations and guesses.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/integer.hpp"

namespace pzl {

// Changes ASCII letters only.
std::string lower_case(std::string_view word);
// The parts that are not empty.
std::vector<std::string_view> split(std::string_view text, char separator);
// Whether `word` is one of `words`, which have spaces between them.
bool has_word(std::string_view words, std::string_view word);

// The text, cut to a length that suits a message.
std::string abridged(std::string_view text);
// "`name`", abridged.
std::string in_backticks(std::string_view text);
// The same with room for a path.
std::string in_quotes(std::string_view text);

// "208008" and "208,008", in full however long they are.
std::string plain_digits(const Integer& number);
std::string grouped_digits(const Integer& number);
// "208,008", abridged.
std::string with_commas(const Integer& number);
// "1 cell", "2,339 cells", "2 entries". The noun must be regular.
std::string counted(const Integer& number, std::string_view noun,
                    std::string (*digits)(const Integer&) = grouped_digits);

// Entry i of a list, as text. Long lists are never written out, so most entries are not asked for.
using EntryText = std::function<std::string(std::size_t)>;
// "a, b, c". Past `most` entries, "..." stands for the middle ones. Every list is joined here.
std::string elided(std::size_t count, std::size_t most, const EntryText& entry,
                   std::string_view separator = ", ");
// What `text_of` gives for each entry, with none left out.
template <class List, class TextOf>
std::string joined(const List& list, const TextOf& text_of, std::string_view separator = ", ") {
  const auto entry = [&](std::size_t i) { return std::string(text_of(list[i])); };
  return elided(std::size(list), SIZE_MAX, entry, separator);
}
// "a, b and c", or past `most` entries "a, b and 7 more".
std::string in_prose(std::size_t count, const EntryText& entry,
                     std::string_view conjunction = "and", std::size_t most = 8);
// The same for words, with none left out.
std::string in_prose(std::span<const std::string_view> words, std::string_view conjunction);
// "`a`, `b` or `c`". A long list ends in "...".
std::string listing(std::span<const std::string_view> names, std::string_view conjunction);

// "did you mean `x`?" for the known word that `typed` is most likely a slip for; empty if none.
std::string did_you_mean(std::string_view typed, std::span<const std::string_view> known);
// The same, or else for a name that holds `typed`, or else `otherwise`.
std::string guess_or(std::string_view typed, const std::vector<std::string_view>& names,
                     const std::string& otherwise);

}  // namespace pzl
