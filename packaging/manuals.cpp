// Writes the man page and the shell completions into a folder, from the command's own tables.
#include <fmt/core.h>

#include <string>

#include "base/wording.hpp"
#include "cli/flags/flags.hpp"
#include "cli/posix/host.hpp"

namespace pzl {
namespace {

constexpr std::string_view kBundledNames =
    "pzl list --json | sed -n 's/.*\"name\":\"\\([^\"]*\\)\".*/\\1/p'";

std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char c : text) {
    if (c == '-' || c == '\\') escaped += '\\';
    escaped += c == '\\' ? 'e' : c;
  }
  return escaped;
}

std::string man_page() {
  std::string page = fmt::format(R"(.TH PZL 1 "" "{}" "User Commands"
.SH NAME
pzl \- solve, count and explain puzzles
.SH SYNOPSIS
.B pzl
.I VERB
.RI [ FILE ]
.RI [ FLAGS ]
.SH DESCRIPTION
.B pzl
reads the rules of a puzzle, draws a solution and counts them all exactly.
.I FILE
is a path, \- for the standard input, or the name of a bundled puzzle.
Besides the .pzl language, it may be a DLX, BurrTools or sudoku file.
.SH VERBS
)",
                                 version_text());
  for (const Verb& verb : all_verbs()) {
    page += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{} {}\n.IP\nFlags:", verb.name,
                        roff(verb.operands), roff(verb.summary), roff(verb.details));
    for (const Flag* flag : flags_of(verb)) page += ' ' + roff(flag->name);
    page += '\n';
  }
  page += ".SH FLAGS\n";
  for (const Flag& flag : all_flags()) {
    page += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(flag.name), roff(flag.value),
                        roff(flag.help));
  }
  page += ".SH EXAMPLES\n.nf\n";
  for (const Verb& verb : all_verbs()) {
    for (const std::string_view example : split(verb.examples, '\n')) page += roff(example) + '\n';
  }
  return page + R"(.fi
.SH ENVIRONMENT
.TP
.B NO_COLOR
If set, there is no colour unless \-\-color asks for it.
.TP
.B PZL_SIMD
Caps the instruction set: scalar, avx2 or avx512.
.SH EXIT STATUS
0 done; 1 no solution, or a failed test or check; 2 bad input or a failed write;
3 stopped early; 4 a fault in pzl, or no memory left.
.SH SEE ALSO
The language reference and the tutorial are in share/doc/pzl, under the same prefix as this page.
)";
}

std::string choices_of(const Flag& flag) {
  if (flag.value.find('|') == std::string_view::npos) return {};
  std::string choices;
  for (const std::string_view choice : split(flag.value, '|'))
    choices += fmt::format("{} ", choice);
  return choices;
}

std::string bash_completion() {
  std::string verbs;
  std::string flags_by_verb;
  for (const Verb& verb : all_verbs()) {
    verbs += fmt::format("{} ", verb.name);
    flags_by_verb += fmt::format("      {}) words='", verb.name);
    for (const Flag* flag : flags_of(verb)) flags_by_verb += fmt::format("{} ", flag->name);
    flags_by_verb += "' ;;\n";
  }
  std::string values_by_flag;
  for (const Flag& flag : all_flags()) {
    if (flag.value.empty() || flag.name == "--from") continue;
    values_by_flag += fmt::format("      {}) words='{}' ;;\n", flag.name, choices_of(flag));
  }
  return fmt::format(R"sh(_pzl() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} words=
  if ((COMP_CWORD == 1)); then
    words='{}--help --version'
  elif [[ $word == -* ]]; then
    case ${{COMP_WORDS[1]}} in
{}    esac
  else
    case ${{COMP_WORDS[COMP_CWORD - 1]}} in
{}      *)
        compopt -o filenames 2>/dev/null
        mapfile -t COMPREPLY < <(compgen -f -- "$word")
        words=$({}) ;;
    esac
  fi
  mapfile -t -O "${{#COMPREPLY[@]}}" COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _pzl pzl
)sh",
                     verbs, flags_by_verb, values_by_flag, kBundledNames);
}

}  // namespace
}  // namespace pzl

int main(int argc, char** argv) {
  pzl::PosixHost host;
  return static_cast<int>(pzl::Messages(host).guarded([&] {
    if (argc != 2) throw pzl::Refusal("name the folder to write to");
    const std::string folder = argv[1];
    host.write_file(folder + "/pzl.1", pzl::man_page());
    host.write_file(folder + "/pzl.bash", pzl::bash_completion());
    return pzl::Status::Done;
  }));
}
