#include "base/wording.hpp"
#include "cli/flags/flags.hpp"

namespace pzl {
namespace {

Status dispatch(const std::vector<std::string>& arguments, Host& host) {
  const auto show = [&](const std::string& text) {
    host.write_file("-", text);
    return Status::Done;
  };
  if (arguments.empty()) {
    host.print_message(general_help());
    return Status::BadInput;
  }
  const std::string& first = arguments.front();
  if (has_word("--version -V version", first)) return show(std::string(version_text()) + '\n');
  if (has_word("--help -h help", first)) {
    const bool general = arguments.size() == 1 || has_word("--help -h help", arguments[1]);
    return show(general ? general_help() : verb_help(parse_verb(arguments[1])));
  }
  const Verb& verb = parse_verb(first);
  Options options = parse_options(verb, std::span(arguments).subspan(1));
  return options.help ? show(verb_help(verb)) : run_verb(verb, std::move(options), host);
}

}  // namespace

Status run_arguments(const std::vector<std::string>& arguments, Host& host) {
  return Messages(host).guarded([&] { return dispatch(arguments, host); });
}

}  // namespace pzl
