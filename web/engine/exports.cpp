// What the worker can call. It hands over the arguments one by one, the first being the call's
// name.
#include <deque>

#include "base/mapped.hpp"
#include "cli/flags/flags.hpp"
#include "verbs/command/command.hpp"
#include "verbs/lsp/server.hpp"
#include "web/engine/host.hpp"
#include "web/engine/pad.hpp"

namespace pzl {
namespace {

using Arguments = std::vector<std::string>;

class Calls {
 public:
  Status call(const std::string& name, Arguments arguments) {
    if (name == "run") return run_arguments(arguments, host_);
    return Messages(host_).guarded([&] {
      if (name == "files") {
        host_.files.clear();
        for (std::size_t i = 0; i + 1 < arguments.size(); i += 2)
          host_.files[arguments[i]] = std::move(arguments[i + 1]);
      } else if (name == "decode") {
        tell_page("out", text_of_file({arguments.at(0), std::move(arguments.at(1))}));
      } else if (name == "load") {
        load(arguments);
      } else if (name == "serve") {
        for (const std::string& reply : server_.receive(arguments.at(0)))
          tell_page("out", reply + '\n');
      } else {
        tell_page("out", ask_pad(name, arguments));
      }
      return Status::Done;
    });
  }

 private:
  // From a file's name and flags, as `model` takes them.
  Puzzle load(const Arguments& arguments) {
    const Verb& verb = parse_verb("model");
    return Command(verb, parse_options(verb, arguments), host_).load_puzzle();
  }

  // The others are about the puzzle of the last "layout".
  std::string ask_pad(const std::string& name, const Arguments& arguments) {
    if (name == "layout") return pad_.emplace(load(arguments)).layout();
    if (name == "picture") return pad_.value().picture(arguments.at(0));
    const auto cell = [](const std::string& index) { return CellId(std::stoul(index)); };
    return pad_.value().fits(mapped(arguments, cell));
  }

  BrowserHost host_;
  lsp::Server server_{host_};
  std::optional<Pad> pad_;
};

std::deque<std::string> handed_over;

}  // namespace
}  // namespace pzl

// Where to write the next argument.
extern "C" __attribute__((visibility("default"))) char* pzl_argument(std::size_t size) {
  return pzl::handed_over.emplace_back(size, '\0').data();
}

// Returns the exit code.
extern "C" __attribute__((visibility("default"))) int pzl_call() {
  static pzl::Calls calls;
  auto all = std::exchange(pzl::handed_over, {});
  pzl::Arguments arguments(std::move_iterator(all.begin() + 1), std::move_iterator(all.end()));
  return static_cast<int>(calls.call(all.front(), std::move(arguments)));
}
