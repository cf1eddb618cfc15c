#include "cli/flags/arguments.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

namespace pzl {
namespace {

CLI::Option* declare_flag(CLI::App& app, const Flag& flag) {
  std::string names(flag.name);
  if (!flag.alias.empty()) names.append(",").append(flag.alias);
  CLI::Option* option = flag.value.empty() ? app.add_flag(names) : app.add_option(names);
  return option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

Refusal lacks_value(const Flag& flag) {
  return Refusal(std::string(flag.name) + " needs a value: " + std::string(flag.value));
}

// CLI11 would take "--json=no" for a switch, and the argument after "--limit=" for its value.
void check_joined_value(const std::vector<const Flag*>& flags, std::string_view argument) {
  const std::size_t equals = argument.find('=');
  const Flag* flag = find_flag(argument.substr(0, equals));
  if (equals == std::string_view::npos || std::ranges::count(flags, flag) == 0) return;
  if (flag->value.empty()) throw Refusal(std::string(flag->name) + " takes no value");
  if (equals + 1 == argument.size()) throw lacks_value(*flag);
}

}  // namespace

SortedArguments sort_arguments(const std::vector<const Flag*>& flags,
                               const std::vector<std::string>& arguments) {
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  std::vector<const CLI::Option*> options;
  options.reserve(flags.size());
  for (const Flag* flag : flags) options.push_back(declare_flag(app, *flag));

  const auto end_of_flags = std::ranges::find(arguments, "--");
  std::vector<std::string> stack(std::make_reverse_iterator(end_of_flags), arguments.rend());
  for (std::string& argument : stack) {
    check_joined_value(flags, argument);
    if (argument == "++") argument = "./++";  // CLI11 would stop reading there.
  }
  try {
    app.parse(stack);
  } catch (const CLI::ParseError& error) {
    const Flag* last = find_flag(end_of_flags[-1]);
    throw last ? lacks_value(*last) : Refusal(error.what());
  }

  SortedArguments sorted;
  for (std::size_t i = 0; i < flags.size(); ++i) {
    for (const std::string& value : options[i]->results()) sorted.uses.push_back({flags[i], value});
  }
  for (std::string& rest : app.remaining()) {
    const bool is_flag = rest.size() > 1 && rest[0] == '-';
    (is_flag ? sorted.unknown_flags : sorted.operands).push_back(std::move(rest));
  }
  if (end_of_flags != arguments.end()) {
    sorted.operands.insert(sorted.operands.end(), end_of_flags + 1, arguments.end());
  }
  return sorted;
}

}  // namespace pzl
