#include "dsl/diagnostic.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"

namespace pzl {
namespace {

// The most columns of a source line that are shown, and how many of them may precede the place.
constexpr std::size_t kMostColumns = 200;
constexpr std::size_t kMostColumnsBefore = 120;
constexpr std::string_view kCut = "...";

struct Style {
  std::string_view word;
  std::string_view colour;
};

constexpr Style kHelpStyle{"help", "1;32"};

Style style_of(Diagnostic::Severity severity) {
  if (severity == Diagnostic::Severity::Error) return {"error", "1;31"};
  return severity == Diagnostic::Severity::Warning ? Style{"warning", "1;33"}
                                                   : Style{"note", "1;36"};
}

// One character of a source line as shown: a tab is a space, so that the marks below line up.
std::string shown_character(std::string_view line, std::size_t at) {
  const Character next = character_at(line, at);
  return next.code == '\t' ? " " : printable(line.substr(at, next.size));
}

// How much of the allowance shown text takes.
std::size_t columns_of(std::string_view shown) {
  return std::max<std::size_t>(1, display_width(shown));
}

struct Excerpt {
  std::string text;
  std::size_t indent = 0, marked = 0;  // In columns.
};

// The part of a line around the bytes [begin, end).
Excerpt excerpt_of(std::string_view line, std::size_t begin, std::size_t end) {
  Excerpt excerpt;
  std::size_t columns = 2 * kCut.size();
  std::size_t first = begin;
  const std::size_t before =
      line.size() + columns <= kMostColumns ? kMostColumns - kCut.size() : kMostColumnsBefore;
  while (first > 0 && columns < before) {
    while (--first > 0 && (line[first] & 0xC0) == 0x80) continue;
    const std::string shown = shown_character(line, first);
    excerpt.text.insert(0, shown);
    columns += columns_of(shown);
  }
  if (first > 0) excerpt.text.insert(0, kCut);
  excerpt.indent = display_width(excerpt.text);
  for (std::size_t at = begin; at < line.size(); at += character_at(line, at).size) {
    const std::string shown = shown_character(line, at);
    columns += columns_of(shown);
    excerpt.text += columns > kMostColumns ? kCut : shown;
    if (columns > kMostColumns) break;
    if (at < end) excerpt.marked += display_width(shown);
  }
  return excerpt;
}

class Report {
 public:
  Report(const std::vector<SourceFile>& files, bool colour) : files_(files), colour_(colour) {}

  void add(Span span, Style style, std::string_view message, std::uint64_t lines_before = 0) {
    const bool placed = span.file.valid() && span.file < files_.size();
    const std::string heading =
        fmt::format("{} {}\n", paint(std::string(style.word) + ":", style), printable(message));
    if (!placed) {
      text_ += "pzl: " + heading;
      return;
    }
    const SourceFile& file = files_[span.file];
    const std::string_view before = std::string_view(file.text).substr(0, span.begin);
    const std::size_t start = before.rfind('\n') + 1;
    const std::string number = std::to_string(lines_before + std::ranges::count(before, '\n') + 1);
    const auto column = std::ranges::count_if(before.substr(start),
                                              [](char byte) { return (byte & 0xC0) != 0x80; });
    text_ += fmt::format("{}:{}:{}: {}", printable(file.name), number, column + 1, heading);

    const std::string_view rest = std::string_view(file.text).substr(start);
    const Excerpt excerpt = excerpt_of(rest.substr(0, rest.find('\n')), before.size() - start,
                                       std::max(span.begin, span.end) - start);
    const std::string marks(std::max<std::size_t>(1, excerpt.marked), '^');
    text_ += fmt::format("  {} | {}\n  {} | {}{}\n", number, excerpt.text,
                         std::string(number.size(), ' '), std::string(excerpt.indent, ' '),
                         paint(marks, style));
  }

  void add_help(std::string_view help) {
    text_ += fmt::format("  {} {}\n", paint("help:", kHelpStyle), printable(help));
  }

  const std::string& text() const { return text_; }

 private:
  std::string paint(const std::string& text, Style style) const {
    return colour_ ? fmt::format("\x1b[{}m{}\x1b[0m", style.colour, text) : text;
  }

  const std::vector<SourceFile>& files_;
  bool colour_;
  std::string text_;
};

}  // namespace

std::string render(const Diagnostic& diagnostic, const std::vector<SourceFile>& files,
                   bool colour) {
  Report report(files, colour);
  report.add(diagnostic.span, style_of(diagnostic.severity), diagnostic.message,
             diagnostic.lines_before);
  if (!diagnostic.help.empty()) report.add_help(diagnostic.help);
  for (const Diagnostic::Aside& aside : diagnostic.asides) {
    report.add(aside.span, style_of(Diagnostic::Severity::Note), aside.text);
  }
  return report.text();
}

}  // namespace pzl
