#include "show/answers/solve_lines.hpp"

#include <algorithm>

#include "show/explain/hint_report.hpp"
#include "show/explain/slot_names.hpp"

namespace pzl {

std::optional<Integer> number_after(std::string_view word, std::string_view line) {
  if (lower_case(line.substr(0, word.size())) != word) return std::nullopt;
  std::string digits(line.substr(word.size(), line.find(':') - word.size()));
  std::erase(digits, ',');
  return Integer::parse(digits);
}

bool is_heading_line(std::string_view line) {
  return number_after("solution ", line) || (line.starts_with("With ") && line.ends_with(':'));
}

bool is_count_line(std::string_view line) {
  if (line.starts_with("shard ") && line.ends_with(" in this part")) return true;
  if (line.starts_with("at least ")) line.remove_prefix(std::string_view("at least ").size());
  const std::size_t digits = line.find_first_not_of("0123456789,");
  return digits > 0 && digits != std::string_view::npos &&
         line.substr(digits).starts_with(" solution");
}

bool is_best_line(std::string_view line) {
  return (line.starts_with("best: ") || line.starts_with("best so far: ")) &&
         Integer::parse(line.substr(line.find(": ") + 2));
}

std::size_t hint_lines(std::string_view text, std::span<const Span> lines) {
  const auto line = [&](std::size_t i) {
    return without_margins(text.substr(lines[i].begin, lines[i].end - lines[i].begin));
  };
  const auto opens = [&](std::string_view start) { return line(0).starts_with(start); };
  const bool is_step =
      opens("Step ") && line(0).find(": ") != text.npos && number_after("step ", line(0));
  if (!is_step && std::ranges::none_of(kHintOpenings, opens)) return 0;
  std::size_t count = 1;
  while (count < lines.size() && lines[count].begin <= lines[count - 1].end + 1 &&
         line(count).starts_with(kHintBullet))
    ++count;
  return count;
}

bool has_show_label(const Model& model, std::string_view line) {
  return std::ranges::any_of(model.shows, [&](const auto& show) {
    const std::string start = printable(show.first) + ": ";
    const std::string_view label = without_margins(start);
    return !show.first.empty() && line.starts_with(label) &&
           (line.size() == label.size() || line[label.size()] == ' ');
  });
}

bool looks_like_a_value(const AnswerWords& words, std::string_view line) {
  if (words.is_text(line)) return true;
  line = without_margins(line);
  return line == "true" || line == "false" || line == "undefined" ||
         (line.starts_with('[') && line.ends_with(']')) ||
         line.find_first_not_of("-/0123456789") == line.npos;
}

std::string_view without_shown_fields(const Model& model, const AnswerWords& words,
                                      std::string_view line) {
  const auto last_field = [&] { return line.substr(line.rfind('\t') + 1); };
  const auto drop_field = [&] { line = line.substr(0, line.rfind('\t')); };
  if (model.objective && is_best_line(last_field())) drop_field();
  for (std::size_t i = model.shows.size(); i-- > 0;) {
    const bool is_shown = model.shows[i].first.empty()
                              ? looks_like_a_value(words, last_field())
                              : has_show_label(model, without_margins(last_field()));
    if (is_shown) drop_field();
  }
  return line;
}

}  // namespace pzl
