// The verbs and flags as data. Parsing, help, the man page and shell completion all read these.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "verbs/command/status.hpp"

namespace pzl {

class Command;
struct Options;

struct Flag {
  std::string_view name;   // "--limit", "-D".
  std::string_view value;  // "N", or the choices as "a|b"; empty for a switch.
  std::string_view help;
  // Called once per use. Throws Refusal, with what the flag takes: "a whole number".
  void (*apply)(Options& options, std::string_view value);
  std::string_view alias = {};
};

struct Verb {
  std::string_view name;
  // "FILE ANSWER" takes two, "PATH..." one or more. "[VERB]" may be left out.
  std::string_view operands;
  std::string_view summary;
  std::string_view details;   // A paragraph.
  std::string_view examples;  // One command a line.
  // The names of its flags, between spaces, besides those that every verb has. "PUZZLE" stands for
  // the flags of Command::load_puzzle, and "SEARCH" for those of Command::solve_options.
  std::string_view flags;
  Status (*run)(Command& command);
  // The extensions for which `-o` gives a picture: ".html .svg".
  std::string_view pictures = {};
};

std::span<const Flag> all_flags();
std::span<const Verb> all_verbs();

// Both give null if there is none.
const Flag* find_flag(std::string_view name);
const Verb* find_verb(std::string_view name);

// In the order of `all_flags`.
std::vector<const Flag*> flags_of(const Verb& verb);

}  // namespace pzl
