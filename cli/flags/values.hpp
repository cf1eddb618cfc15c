// The values of flags, read strictly: decimal, with no sign and nothing left over. Each function
// throws Refusal, with what it wanted.
#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

#include "base/integer.hpp"

namespace pzl {

std::uint64_t whole_number(std::string_view text, std::uint64_t least,
                           std::uint64_t most = UINT64_MAX);
// At least 1, of any size.
Integer positive_integer(std::string_view text);
// Above 0, perhaps with a fraction.
double positive_seconds(std::string_view text);
// "2..5", with the lower first; "3" is "3..3".
std::pair<double, double> number_range(std::string_view text);
// "512M", "1.5GiB", "4096". The units are powers of 1024.
std::size_t byte_size(std::string_view text);
// The place of `text` in `choices`, which read "a|b|c".
std::size_t choice_index(std::string_view text, std::string_view choices);

}  // namespace pzl
