#include "cli/flags/tables.hpp"

#include <algorithm>

#include "base/wording.hpp"

namespace pzl {
namespace {

// --threads and --memory are only bounds, so a script may pass them to any verb.
constexpr std::string_view kCommonFlags = "--threads --memory --json --color --ascii --help";
constexpr std::string_view kPuzzleFlags = "-D --format --problem --time-limit";
constexpr std::string_view kSearchFlags = "--engine --no-memo";

}  // namespace

const Flag* find_flag(std::string_view name) {
  for (const Flag& flag : all_flags()) {
    if (flag.name == name || (!flag.alias.empty() && flag.alias == name)) return &flag;
  }
  return nullptr;
}

const Verb* find_verb(std::string_view name) {
  const auto verb = std::ranges::find(all_verbs(), name, &Verb::name);
  return verb == all_verbs().end() ? nullptr : &*verb;
}

std::vector<const Flag*> flags_of(const Verb& verb) {
  const auto takes = [&](std::string_view name) {
    return has_word(verb.flags, name) || has_word(kCommonFlags, name) ||
           (has_word(kPuzzleFlags, name) && has_word(verb.flags, "PUZZLE")) ||
           (has_word(kSearchFlags, name) && has_word(verb.flags, "SEARCH"));
  };
  std::vector<const Flag*> flags;
  for (const Flag& flag : all_flags()) {
    if (takes(flag.name)) flags.push_back(&flag);
  }
  return flags;
}

}  // namespace pzl
