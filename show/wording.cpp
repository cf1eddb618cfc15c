#include "show/wording.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace pzl {

std::string counted(const Integer& number, std::string_view noun) {
  return fmt::format("{} {}{}", grouped_digits(number), noun, number == 1 ? "" : "s");
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kLongestPath = 200;
  return '`' + lang::cut_to(text, kLongestPath) + '`';
}

std::string guess_or(std::string_view typed, const std::vector<std::string_view>& names,
                     const std::string& otherwise) {
  if (std::string guess = lang::did_you_mean(typed, names); !guess.empty()) return guess;
  for (const std::string_view name : names) {
    const bool is_part = typed.size() >= 4 && name.find(typed) != std::string_view::npos;
    if (is_part) return fmt::format("did you mean `{}`?", name);
  }
  return otherwise;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = std::min(text.find(separator, at), text.size());
    if (end > at) parts.push_back(text.substr(at, end - at));
    at = end + 1;
  }
  return parts;
}

bool has_word(std::string_view words, std::string_view word) {
  return std::ranges::count(split(words, ' '), word) > 0;
}

}  // namespace pzl
