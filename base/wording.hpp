// Small helpers for the wording of messages.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/integer.hpp"

namespace pzl::lang {

// Changes ASCII letters only.
std::string lower_case(std::string_view word);

// "208,008", in full however long it is.
std::string grouped_digits(const Integer& number);

// "a, b or c"; with no conjunction, "a, b, c".
std::string in_a_list(const std::vector<std::string_view>& words, std::string_view conjunction);

// At most `most` bytes of whole characters, ending in "..." if some are left out.
std::string cut_to(std::string_view text, std::size_t most);

// The text, cut to a length that suits a message.
std::string abridged(std::string_view text);

// "`name`", abridged.
std::string in_backticks(std::string_view text);

// "1,000,000", abridged.
std::string with_commas(const Integer& number);

// "1 cell", "2,000 cells". The noun must be regular, or end in a "y" that becomes "ies".
std::string number_of(const Integer& number, std::string_view noun);

// "`a`, `b` or `c`", with any word in place of "or". A long list is cut short.
std::string listing(std::span<const std::string_view> names, std::string_view last_joint);

// "did you mean `x`?" for the known word that `typed` is most likely a slip for; empty if none.
std::string did_you_mean(std::string_view typed, std::span<const std::string_view> known);

}  // namespace pzl::lang
