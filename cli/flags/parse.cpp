
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/mapped.hpp"
#include "base/wording.hpp"
#include "cli/flags/flags.hpp"
#include "verbs/command/bundled.hpp"

namespace pzl {
namespace {

std::string see_help(const Verb& verb) { return fmt::format("see `pzl {} --help`", verb.name); }

[[noreturn]] void refuse_flag(const Verb& verb, std::string_view argument) {
  const std::string_view name = argument.substr(0, argument.find('='));
  if (const Flag* flag = find_flag(name.starts_with("-D") ? "-D" : name)) {
    std::vector<std::string_view> takers;
    for (const Verb& other : all_verbs()) {
      if (std::ranges::count(flags_of(other), flag) > 0) takers.push_back(other.name);
    }
    throw UsageError(fmt::format("`pzl {}` does not take {}", verb.name, flag->name),
                     fmt::format("{} goes with {}", flag->name, in_prose(takers, "and")));
  }
  throw UsageError(fmt::format("unknown flag {}", in_quotes(name)),
                   guess_or(name, mapped(flags_of(verb), &Flag::name), see_help(verb)));
}

struct FlagUse {
  const Flag* flag;
  std::string value;
};

// Takes one flag off the front, with its value: "--limit 5", "--limit=5", "-D n=8" or "-Dn=8". The
// next argument is a value whatever it looks like.
FlagUse take_flag(const Verb& verb, std::span<const std::string>& rest) {
  const std::string& argument = rest.front();
  rest = rest.subspan(1);
  const bool is_long = argument[1] == '-';
  const std::size_t name_end = is_long ? std::min(argument.find('='), argument.size()) : 2;
  const Flag* flag = find_flag(argument.substr(0, name_end));
  const std::string tail = argument.substr(name_end), name(flag ? flag->name : "");
  if (std::ranges::count(flags_of(verb), flag) == 0) refuse_flag(verb, argument);
  if (flag->value.empty()) {
    if (tail.starts_with('=')) throw Refusal(name + " takes no value");
    if (!tail.empty()) refuse_flag(verb, '-' + tail);
    return {flag};
  }
  // A bare --color means always, as it does for ls and grep.
  if (argument == "--color" && (rest.empty() || !has_word("auto always never", rest.front()))) {
    return {flag, "always"};
  }
  if (tail.empty() ? rest.empty() : tail == "=")
    throw Refusal(name + " needs a value: " + std::string(flag->value));
  return {flag, tail.empty() ? std::exchange(rest, rest.subspan(1)).front()
                             : tail.substr(is_long ? 1 : 0)};
}

void apply_flag(const FlagUse& use, Options& options) {
  try {
    use.flag->apply(options, use.value);
  } catch (const Refusal& wanted) {
    throw UsageError(
        fmt::format("{} takes {}, not {}", use.flag->name, wanted.what(), in_quotes(use.value)),
        guess_or(use.value, split(use.flag->value, '|'), ""));
  }
}

}  // namespace

const Verb& parse_verb(const std::string& word) {
  if (const Verb* verb = find_verb(word)) return *verb;
  std::vector<std::string_view> names{"help"};
  for (const Verb& verb : all_verbs()) names.push_back(verb.name);
  if (word.starts_with('-')) {
    throw UsageError("expected a verb, not " + in_quotes(word),
                     guess_or(word, {"--help", "--version"},
                              "the verb comes first, as in `pzl count FILE --json`"));
  }
  const bool is_puzzle = format_of_path(word) || find_bundled(word);
  throw UsageError("unknown verb " + in_quotes(word),
                   is_puzzle ? fmt::format("to solve it, run `pzl solve {}`", word)
                             : guess_or(word, names, "the verbs are " + in_prose(names, "and")));
}

Options parse_options(const Verb& verb, std::span<const std::string> arguments) {
  const auto end_of_flags = std::ranges::find(arguments, "--");
  Options options;
  std::vector<FlagUse> uses;
  for (std::span rest(arguments.begin(), end_of_flags); !rest.empty();) {
    if (rest.front().size() > 1 && rest.front().starts_with('-')) {
      uses.push_back(take_flag(verb, rest));
    } else {
      options.operands.push_back(std::exchange(rest, rest.subspan(1)).front());
    }
  }
  if (end_of_flags != arguments.end())
    options.operands.insert(options.operands.end(), end_of_flags + 1, arguments.end());
  // A bad value is reported after any unknown flag, and in the order of the table.
  std::ranges::stable_sort(uses, {}, &FlagUse::flag);
  for (const FlagUse& use : uses) apply_flag(use, options);
  if (!options.help) check_options(verb, options);
  return options;
}

}  // namespace pzl
