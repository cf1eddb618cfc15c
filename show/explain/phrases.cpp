#include "show/explain/phrases.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/unicode.hpp"
#include "base/wording.hpp"

namespace pzl {

std::string citation_text(const Citation& citation) {
  std::string text;
  if (citation.place.line > 0) text = fmt::format("{}:{}: ", citation.file, citation.place.line);
  text += citation.title();
  if (!citation.label.empty() && citation.label != citation.text) text += ": " + citation.text;
  if (!citation.bindings.empty()) text += ", with " + citation.bindings;
  return printable(text);
}

JsonObject citation_json(const Citation& citation, JsonObject json) {
  json.text("kind", citation.kind).text("label", citation.label).text("text", citation.text);
  json.text("bindings", citation.bindings).text("file", citation.file);
  return json.number("line", citation.place.line);
}

Citation objective_citation(const Model& model) {
  Citation citation = Citations(model).at(model.objective->span);
  citation.kind = "objective";
  citation.text = one_line(SourceMap(model.files).text(model.objective->span), 120);
  return citation;
}

std::string first_entries(std::size_t count, std::size_t most, const EntryText& entry) {
  if (count <= most + 1) return elided(count, count, entry, "");
  return fmt::format("{}and {} more, which --all shows\n", elided(most, most, entry, ""),
                     grouped_digits(count - most));
}

std::string indented(std::string_view lines) {
  std::string text;
  for (const char byte : lines) {
    if (byte != '\n' && (text.empty() || text.back() == '\n')) text += "  ";
    text += byte;
  }
  return text;
}

std::string rough_number(double number) {
  if (number >= 1e12) return fmt::format("{:.2g}", number);
  if (number >= 1e9) return fmt::format("{:.1f}G", number / 1e9);
  if (number >= 1e6) return fmt::format("{:.1f}M", number / 1e6);
  if (number >= 1e3) return fmt::format("{:.1f}k", number / 1e3);
  return fmt::format("{:.0f}", number);
}

std::string rough_duration(double seconds) {
  constexpr double kMinute = 60, kHour = 60 * kMinute, kDay = 24 * kHour, kYear = 365.25 * kDay;
  if (seconds < 2 * kMinute) return fmt::format("{:.0f} s", std::ceil(seconds));
  if (seconds < 2 * kHour) return fmt::format("{:.0f} min", seconds / kMinute);
  if (seconds < 2 * kDay) return fmt::format("{:.0f} h", seconds / kHour);
  if (seconds < 2 * kYear) return fmt::format("{:.0f} days", seconds / kDay);
  return rough_number(seconds / kYear) + " years";
}

std::string rounded_number(long double logarithm) {
  if (std::isinf(logarithm) && logarithm > 0) return "more than 1e4900";
  if (logarithm < 2) return std::to_string(std::llround(std::pow(10.0L, logarithm)));
  auto exponent = static_cast<std::int64_t>(logarithm);
  std::int64_t digits = std::llround(std::pow(10.0L, logarithm - exponent + 1));
  if (digits == 100) {
    digits = 10;
    ++exponent;
  }
  if (exponent < 9) return grouped_digits(power(10, exponent - 1) * digits);
  return fmt::format("{}.{}e{}", digits / 10, digits % 10, exponent);
}

}  // namespace pzl
