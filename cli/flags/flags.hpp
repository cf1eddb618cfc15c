// The flags as data. Parsing, help, the man page and shell completion all read these.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "verbs/verbs.hpp"

namespace pzl {

struct Flag {
  std::string_view name;   // "--limit", "-D".
  std::string_view value;  // "N", or the choices as "a|b"; empty for a switch.
  std::string_view help;
  // Called once per use. Throws Refusal, with what the flag takes: "a whole number".
  void (*apply)(Options& options, std::string_view value);
  std::string_view alias = {};
};

std::span<const Flag> all_flags();
// Null if there is none.
const Flag* find_flag(std::string_view name);

// In the order of `all_flags`.
std::vector<const Flag*> flags_of(const Verb& verb);

// Both throw UsageError or Refusal, with a guess at what was meant.
const Verb& parse_verb(const std::string& word);
Options parse_options(const Verb& verb, std::span<const std::string> arguments);
// A whole command line, less the program's name. Whatever goes wrong becomes a message and a
// status.
Status run_arguments(const std::vector<std::string>& arguments, Host& host);

// "pzl 1.2.3".
std::string_view version_text();
std::string general_help();
std::string verb_help(const Verb& verb);

}  // namespace pzl
