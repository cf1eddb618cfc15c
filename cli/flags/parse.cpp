#include "cli/flags/parse.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/wording.hpp"
#include "cli/flags/arguments.hpp"
#include "verbs/command/bundled.hpp"

namespace pzl {
namespace {

// Pairs of flags of which one would have to be ignored.
constexpr std::string_view kClashes[][2] = {
    {"--estimate", "--limit"},  {"--estimate", "--checkpoint"}, {"--estimate", "--shard"},
    {"--estimate", "--givens"}, {"--checkpoint", "--for"},      {"--checkpoint", "--givens"},
    {"--shard", "--givens"},    {"--shard", "--for"},
};

std::string see_help(const Verb& verb) { return fmt::format("see `pzl {} --help`", verb.name); }

// A bare --color means always, as it does for ls and grep.
void complete_colour_flags(std::vector<std::string>& arguments) {
  for (std::size_t i = 0; i < arguments.size() && arguments[i] != "--"; ++i) {
    const bool has_value =
        i + 1 < arguments.size() && has_word("auto always never", arguments[i + 1]);
    if (arguments[i] == "--color" && !has_value) arguments[i] = "--color=always";
  }
}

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
  std::vector<std::string_view> names;
  for (const Flag* flag : flags_of(verb)) names.push_back(flag->name);
  throw UsageError(fmt::format("unknown flag {}", in_quotes(name)),
                   guess_or(name, names, see_help(verb)));
}

void apply_flag(const SortedArguments::Use& use, Options& options) {
  try {
    use.flag->apply(options, use.value);
  } catch (const Refusal& wanted) {
    throw UsageError(
        fmt::format("{} takes {}, not {}", use.flag->name, wanted.what(), in_quotes(use.value)),
        guess_or(use.value, split(use.flag->value, '|'), ""));
  }
}

void check_operands(const Verb& verb, const std::vector<std::string>& operands) {
  const std::vector<std::string_view> wanted = split(verb.operands, ' ');
  const std::string usage =
      fmt::format("usage: pzl {}{}{}", verb.name, wanted.empty() ? "" : " ", verb.operands);
  if (operands.size() < wanted.size() && !wanted[operands.size()].starts_with('[')) {
    throw UsageError(fmt::format("`pzl {}` needs {}", verb.name, wanted[operands.size()]), usage);
  }
  if (operands.size() > wanted.size() && !verb.operands.ends_with("...")) {
    const std::string& extra = operands[wanted.size()];
    const bool sets = extra.find('=') != std::string::npos && has_word(verb.flags, "PUZZLE");
    throw UsageError("unexpected argument " + in_quotes(extra),
                     sets ? "to set a param, write -D " + extra : usage);
  }
}

void check_combination(const SortedArguments& sorted, const Options& options) {
  const auto used = [&](std::string_view name) {
    return std::ranges::count(sorted.uses, find_flag(name), &SortedArguments::Use::flag) > 0;
  };
  for (const auto& [one, other] : kClashes) {
    if (used(one) && used(other)) {
      throw Refusal(fmt::format("{} and {} cannot be used together", one, other));
    }
  }
  if (options.seed && !options.estimate) throw Refusal("--seed goes only with --estimate");

  auto stdin_uses = std::ranges::count(options.operands, "-") + (options.givens == "-" ? 1 : 0);
  for (const Options::Sweep& sweep : options.sweeps) {
    if (std::ranges::count(options.sweeps, sweep.name, &Options::Sweep::name) > 1 ||
        std::ranges::count(options.settings, sweep.name, &Setting::name) > 0) {
      throw Refusal(in_quotes(sweep.name) + " is set by --for, and again by --for or -D");
    }
    stdin_uses += sweep.list == "@-" ? 1 : 0;
  }
  if (stdin_uses > 1) throw Refusal("only one file can be `-`, the standard input");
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

Options parse_options(const Verb& verb, std::vector<std::string> arguments) {
  complete_colour_flags(arguments);
  const SortedArguments sorted = sort_arguments(flags_of(verb), arguments);
  if (!sorted.unknown_flags.empty()) refuse_flag(verb, sorted.unknown_flags.front());
  Options options;
  options.operands = sorted.operands;
  for (const SortedArguments::Use& use : sorted.uses) apply_flag(use, options);
  if (options.help) return options;
  check_operands(verb, options.operands);
  check_combination(sorted, options);
  return options;
}

}  // namespace pzl
