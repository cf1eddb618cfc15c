#include "cli/flags/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include "base/refusal.hpp"
#include "base/wording.hpp"

namespace pzl {
namespace {

// Takes a decimal number with no sign off the front of `text`.
std::optional<double> take_decimal(std::string_view& text) {
  // Not every library has from_chars for doubles.
  const std::string digits(text.substr(0, text.find_first_not_of("0123456789.eE+-")));
  char* end = nullptr;
  const double number = std::strtod(digits.c_str(), &end);
  if (end == digits.c_str() || digits[0] == '-' || digits[0] == '+' || !std::isfinite(number))
    return std::nullopt;
  text.remove_prefix(end - digits.c_str());
  return number;
}

}  // namespace

std::uint64_t whole_number(std::string_view text, std::uint64_t least, std::uint64_t most) {
  std::uint64_t number = 0;
  const char* const last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, number);
  if (error == std::errc() && end == last && number >= least && number <= most) return number;
  if (most == UINT64_MAX && error != std::errc::result_out_of_range) {
    throw Refusal(fmt::format("a whole number from {} up", least));
  }
  throw Refusal(fmt::format("a whole number from {} to {}", least, grouped_digits(most)));
}

Integer positive_integer(std::string_view text) {
  const std::optional<Integer> number = Integer::parse(text);
  if (!number || number->sign() <= 0) throw Refusal("a whole number from 1 up");
  return *number;
}

double positive_seconds(std::string_view text) {
  const std::optional<double> seconds = take_decimal(text);
  if (!seconds || *seconds <= 0 || !(text.empty() || text == "s")) {
    throw Refusal("a number of seconds above 0, such as 30 or 0.5");
  }
  return *seconds;
}

std::pair<double, double> number_range(std::string_view text) {
  const std::size_t dots = text.find("..");
  std::string_view first = text.substr(0, dots);
  std::string_view last = dots == std::string_view::npos ? text : text.substr(dots + 2);
  const std::optional<double> low = take_decimal(first), high = take_decimal(last);
  if (!low || !high || !first.empty() || !last.empty() || *low > *high)
    throw Refusal("a range with the lower number first, such as 10..20");
  return {*low, *high};
}

std::size_t byte_size(std::string_view text) {
  constexpr std::string_view kUnits[] = {"b", "k kb kib", "m mb mib", "g gb gib", "t tb tib"};
  const std::optional<double> number = take_decimal(text);
  const std::string unit = text.empty() ? "b" : lower_case(text);
  for (int power = 0; number && power < std::ssize(kUnits); ++power) {
    const double bytes = std::ldexp(*number, 10 * power);
    if (has_word(kUnits[power], unit) && bytes < static_cast<double>(SIZE_MAX / 2)) {
      return static_cast<std::size_t>(bytes);
    }
  }
  throw Refusal("a size such as 512M or 4G");
}

std::size_t choice_index(std::string_view text, std::string_view choices) {
  const std::vector<std::string_view> names = split(choices, '|');
  const auto chosen = std::ranges::find(names, text);
  if (chosen == names.end()) throw Refusal(in_prose(names, "or"));
  return chosen - names.begin();
}

}  // namespace pzl
