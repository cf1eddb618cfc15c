#include "base/wording.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace pzl {
namespace {

constexpr std::size_t kLongestQuote = 60, kLongestPath = 200;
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

// At most `most` bytes of whole characters, ending in "..." if some are left out.
std::string cut_to(std::string_view text, std::size_t most) {
  if (text.size() <= most) return std::string(text);
  std::size_t end = most - 3;
  while (end > 0 && (text[end] & 0xC0) == 0x80) --end;
  return std::string(text.substr(0, end)) + "...";
}

}  // namespace

std::string lower_case(std::string_view word) {
  std::string lower(word);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return lower;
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

std::string abridged(std::string_view text) { return cut_to(text, kLongestQuote); }

std::string in_backticks(std::string_view text) { return '`' + abridged(text) + '`'; }

std::string in_quotes(std::string_view text) { return '`' + cut_to(text, kLongestPath) + '`'; }

std::string plain_digits(const Integer& number) { return number.str(); }

std::string grouped_digits(const Integer& number) {
  const std::string digits = abs(number).str();
  std::string text = number.sign() < 0 ? "-" : "";
  for (std::size_t i = 0; i < digits.size(); ++i) {
    if (i > 0 && (digits.size() - i) % 3 == 0) text += ',';
    text += digits[i];
  }
  return text;
}

std::string with_commas(const Integer& number) {
  const std::string digits = number.str();
  return abridged(digits.size() < kLongestQuote ? grouped_digits(number) : digits);
}

std::string counted(const Integer& number, std::string_view noun,
                    std::string (*digits)(const Integer&)) {
  const std::string text = digits(number) + ' ' + std::string(noun);
  const bool takes_ies =
      text.ends_with('y') && !has_word("a e o u", text.substr(text.size() - 2, 1));
  return number == 1 ? text : takes_ies ? text.substr(0, text.size() - 1) + "ies" : text + 's';
}

std::string elided(std::size_t count, std::size_t most, const EntryText& entry,
                   std::string_view separator) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i) {
    if (i > 0) text += separator;
    if (count > most && i + 2 == most) {
      text += "...";
      i = count - 2;
    } else {
      text += entry(i);
    }
  }
  return text;
}

std::string in_prose(std::size_t count, const EntryText& entry, std::string_view conjunction,
                     std::size_t most) {
  if (count < 2) return count == 0 ? "" : entry(0);
  const std::size_t leading = std::min(count, most) - 1;
  return fmt::format("{} {} {}", elided(leading, leading, entry), conjunction,
                     count > most ? fmt::format("{} more", count - leading) : entry(leading));
}

std::string in_prose(std::span<const std::string_view> words, std::string_view conjunction) {
  const auto word = [&](std::size_t i) { return std::string(words[i]); };
  return in_prose(words.size(), word, conjunction, SIZE_MAX);
}

std::string listing(std::span<const std::string_view> names, std::string_view conjunction) {
  if (names.size() > kMostListed) return joined(names.first(kMostListed), in_backticks) + ", ...";
  const auto name = [&](std::size_t i) { return in_backticks(names[i]); };
  return in_prose(names.size(), name, conjunction, kMostListed);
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

std::string guess_or(std::string_view typed, const std::vector<std::string_view>& names,
                     const std::string& otherwise) {
  if (std::string guess = did_you_mean(typed, names); !guess.empty()) return guess;
  for (const std::string_view name : names) {
    const bool is_part = typed.size() >= 4 && name.find(typed) != std::string_view::npos;
    if (is_part) return fmt::format("did you mean `{}`?", name);
  }
  return otherwise;
}

}  // namespace pzl
