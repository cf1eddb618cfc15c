// The verbs as a library: run_verb(*find_verb("count"), {.operands = {"queens"}}, host).
#pragma once

#include <span>
#include <string_view>

#include "verbs/command/messages.hpp"
#include "verbs/command/options.hpp"

namespace pzl {

class Command;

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
  // The extensions of the formats that its text can have, besides JSON.
  std::string_view files = {};
};

std::span<const Verb> all_verbs();
// Null if there is none.
const Verb* find_verb(std::string_view name);

// Throws Refusal for too few or too many operands, or for options that do not go together.
void check_options(const Verb& verb, const Options& options);
// The options have passed that check. Whatever goes wrong becomes a message and a status.
Status run_verb(const Verb& verb, Options options, Host& host);

}  // namespace pzl
