
#include <fmt/core.h>

#include "base/wording.hpp"
#include "cli/flags/flags.hpp"

namespace pzl {
namespace {

constexpr std::size_t kHelpWidth = 80;
constexpr std::size_t kTermWidth = 24;

constexpr std::string_view kAboutFile =
    "FILE is a path, - for the standard input, or the name of a bundled puzzle. Besides .pzl, it "
    "may be a DLX, BurrTools or sudoku file.";

// The words in lines that fit, each but the first indented to where the first is taken to start.
std::string wrapped(std::string_view words, std::size_t indent = 0) {
  std::string text;
  std::size_t column = indent;
  for (const std::string_view word : split(words, ' ')) {
    if (column > indent && column + 1 + word.size() > kHelpWidth) {
      text.append("\n").append(indent, ' ');
      column = indent;
    } else if (column > indent) {
      text += ' ';
      ++column;
    }
    text += word;
    column += word.size();
  }
  return text + '\n';
}

std::string help_entry(const std::string& term, std::string_view meaning) {
  const bool fits = term.size() + 4 <= kTermWidth;
  const std::string gap(fits ? kTermWidth - 2 - term.size() : kTermWidth, ' ');
  return fmt::format("  {}{}{}{}", term, fits ? "" : "\n", gap, wrapped(meaning, kTermWidth));
}

std::string followed_by(std::string_view first, std::string_view second) {
  return fmt::format("{}{}{}", first, second.empty() ? "" : " ", second);
}

}  // namespace

std::string_view version_text() { return "pzl " PZL_VERSION; }

std::string general_help() {
  std::string text =
      "pzl solves, counts and explains puzzles.\n\nUsage: pzl VERB [FILE] [FLAGS]\n\nVerbs:\n";
  for (const Verb& verb : all_verbs()) {
    text += help_entry(followed_by(verb.name, verb.operands), verb.summary);
  }
  text += '\n' + wrapped(kAboutFile) + '\n';
  text += help_entry("pzl solve panditah", "Try a bundled puzzle.");
  text += help_entry("pzl VERB --help", "Show a verb's flags, with examples.");
  text += help_entry("pzl --version", "Show the version.");
  return text + '\n' +
         wrapped(
             "Exit codes: 0 done, 1 no solution or a failed test or check, 2 bad input, 3 stopped "
             "early, 4 a fault in pzl or no memory left.");
}

std::string verb_help(const Verb& verb) {
  std::string text =
      fmt::format("Usage: pzl {} [FLAGS]\n\n", followed_by(verb.name, verb.operands));
  text += wrapped(followed_by(verb.summary, verb.details));
  if (has_word(verb.flags, "PUZZLE")) text += '\n' + wrapped(kAboutFile);
  text += "\nFlags:\n";
  for (const Flag* flag : flags_of(verb)) {
    const std::string names =
        fmt::format("{}{}{}", flag->name, flag->alias.empty() ? "" : ", ", flag->alias);
    text += help_entry(followed_by(names, flag->value), flag->help);
  }
  if (!verb.examples.empty()) text += "\nExamples:\n";
  for (const std::string_view example : split(verb.examples, '\n')) {
    text += fmt::format("  {}\n", example);
  }
  return text;
}

}  // namespace pzl
