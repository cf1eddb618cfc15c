#include "base/wording.hpp"

#include <algorithm>
#include <vector>

namespace pzl::lang {
namespace {

constexpr std::size_t kLongestQuote = 60;
constexpr std::size_t kMostListed = 30;

// How many letters must be added, dropped, changed or swapped with the next to make b of a.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  const std::size_t width = b.size() + 1;
  std::vector<std::size_t> table((a.size() + 1) * width);
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      std::size_t& best = table[i * width + j] = std::max(i, j);
      if (i == 0 || j == 0) continue;
      best = std::min({table[(i - 1) * width + j] + 1, table[i * width + j - 1] + 1,
                       table[(i - 1) * width + j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        best = std::min(best, table[(i - 2) * width + j - 2] + 1);
      }
    }
  }
  return table.back();
}

}  // namespace

std::string lower_case(std::string_view word) {
  std::string lower(word);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return lower;
}

std::string grouped_digits(const Integer& number) {
  const std::string digits = abs(number).str();
  std::string text = number.sign() < 0 ? "-" : "";
  for (std::size_t i = 0; i < digits.size(); ++i) {
    if (i > 0 && (digits.size() - i) % 3 == 0) text += ',';
    text += digits[i];
  }
  return text;
}

std::string in_a_list(const std::vector<std::string_view>& words, std::string_view conjunction) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const bool takes_comma = i + 1 < words.size() || conjunction.empty();
    if (i > 0) text += takes_comma ? ", " : ' ' + std::string(conjunction) + ' ';
    text += words[i];
  }
  return text;
}

std::string cut_to(std::string_view text, std::size_t most) {
  if (text.size() <= most) return std::string(text);
  std::size_t end = most - 3;
  while (end > 0 && (text[end] & 0xC0) == 0x80) --end;
  return std::string(text.substr(0, end)) + "...";
}

std::string abridged(std::string_view text) { return cut_to(text, kLongestQuote); }

std::string in_backticks(std::string_view text) { return '`' + abridged(text) + '`'; }

std::string with_commas(const Integer& number) {
  const std::string digits = number.str();
  return abridged(digits.size() < kLongestQuote ? grouped_digits(number) : digits);
}

std::string number_of(const Integer& number, std::string_view noun) {
  std::string text = with_commas(number) + ' ' + std::string(noun);
  if (number == 1) return text;
  return text.ends_with('y') ? text.substr(0, text.size() - 1) + "ies" : text + 's';
}

std::string listing(std::span<const std::string_view> names, std::string_view last_joint) {
  const bool is_cut = names.size() > kMostListed;
  std::vector<std::string> quoted(std::min(names.size(), kMostListed));
  std::ranges::transform(names.first(quoted.size()), quoted.begin(), in_backticks);
  if (is_cut) quoted.back() += ", ...";
  return in_a_list({quoted.begin(), quoted.end()}, is_cut ? "" : last_joint);
}

std::string did_you_mean(std::string_view typed, std::span<const std::string_view> known) {
  if (typed.size() > kLongestQuote) return {};
  const std::string wanted = lower_case(typed);
  std::string_view nearest;
  // Any short name is one slip from any other, so those must match but for their case.
  std::size_t bound = (typed.size() < 3 ? 0 : std::max<std::size_t>(1, typed.size() / 3)) + 1;
  for (const std::string_view word : known) {
    if (word == typed || word.size() >= typed.size() + bound ||
        typed.size() >= word.size() + bound) {
      continue;
    }
    if (const std::size_t distance = edit_distance(wanted, lower_case(word)); distance < bound) {
      bound = distance;
      nearest = word;
    }
  }
  return nearest.empty() ? std::string() : "did you mean " + in_backticks(nearest) + "?";
}

}  // namespace pzl::lang
