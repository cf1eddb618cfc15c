#include "cli/flags/run.hpp"

#include "base/wording.hpp"
#include "cli/flags/help.hpp"
#include "cli/flags/parse.hpp"
#include "cli/posix/messages.hpp"
#include "verbs/command/command.hpp"

namespace pzl {
namespace {

Status show_text(const std::string& text) {
  Output out;
  out.write(text);
  out.commit();
  return Status::Done;
}

Status dispatch(const std::vector<std::string>& arguments) {
  if (arguments.empty()) {
    print_message(general_help());
    return Status::BadInput;
  }
  const std::string& first = arguments.front();
  if (has_word("--version -V version", first)) return show_text(std::string(version_text()) + '\n');
  if (has_word("--help -h help", first)) {
    const bool general = arguments.size() == 1 || has_word("--help -h help", arguments[1]);
    return show_text(general ? general_help() : verb_help(parse_verb(arguments[1])));
  }
  const Verb& verb = parse_verb(first);
  Options options = parse_options(verb, {arguments.begin() + 1, arguments.end()});
  if (options.help) return show_text(verb_help(verb));
  colour_messages(options.colour);
  return Command(verb, std::move(options)).run();
}

}  // namespace

Status run_pzl(const std::vector<std::string>& arguments) {
  handle_signals();
  return guarded([&] { return dispatch(arguments); });
}

}  // namespace pzl
