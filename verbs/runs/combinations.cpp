// --for: a run for every combination of the values.
#include "base/mapped.hpp"
#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "dsl/formats/lines.hpp"
#include "verbs/runs/runs.hpp"

namespace pzl {
namespace {

std::vector<std::string> values_in_file(const Input& input) {
  const SourceFile file = decoded_file(input.name, input.bytes);
  std::vector<std::string> values;
  for (const std::string_view line : split(file.text, '\n')) {
    const std::string_view value = without_trailing_space(line);
    if (!value.empty()) values.emplace_back(value);
  }
  return values;
}

// The entries of `Jan,Feb` or `[Jan, Feb]`; none if the list is more like a mistyped expression.
std::vector<std::string> bare_words(std::string_view list) {
  if (list.starts_with('[') && list.ends_with(']')) list = list.substr(1, list.size() - 2);
  if (list.find_first_of("[](){}\"") != std::string_view::npos ||
      list.find("..") != std::string_view::npos)
    return {};
  std::vector<std::string> words;
  bool has_letter = false;
  for (std::string_view word : split(list, ',')) {
    word = without_trailing_space(word.substr(std::min(word.find_first_not_of(' '), word.size())));
    if (word.empty() || word.starts_with('\'')) return {};
    for (std::size_t at = 0; at < word.size(); ++at)
      has_letter |= starts_name(character_at(word, at).code);
    words.emplace_back(word);
  }
  return has_letter ? words : std::vector<std::string>();
}

std::vector<std::string> values_of(Command& command, const Options::ParamValues& param) {
  if (param.list.starts_with('@')) return values_in_file(command.read_file(param.list.substr(1)));
  try {
    return listed_values(param.list);
  } catch (const Refusal& error) {
    if (std::vector<std::string> words = bare_words(param.list); !words.empty()) return words;
    throw UsageError(
        "--for " + param.name + ": " + error.what(),
        "give a list such as n=4..8, n=2,3,5, month=Jan,Feb, 'm=[\"a, b\", \"c\"]' or n=@FILE");
  }
}

// One wheel of an odometer.
struct Wheel {
  std::string name;
  std::vector<std::string> values;
  std::size_t at = 0;
};

// The last wheel turns fastest. False once all are back at the start.
bool advance_wheels(std::vector<Wheel>& wheels) {
  for (auto wheel = wheels.rbegin(); wheel != wheels.rend(); ++wheel) {
    wheel->at = (wheel->at + 1) % wheel->values.size();
    if (wheel->at > 0) return true;
  }
  return false;
}

}  // namespace

Status for_each_combination(Command& command,
                            const std::function<Status(const std::vector<Setting>&)>& run) {
  std::vector<Wheel> wheels;
  for (const Options::ParamValues& param : command.options().for_each) {
    wheels.push_back({param.name, values_of(command, param)});
    if (wheels.back().values.empty()) {
      throw Refusal("--for " + param.name + ": " + in_quotes(param.list) + " gives no values");
    }
  }
  Status status = Status::Done;
  do {
    if (command.batch_stop().requested()) return worst(status, Status::Stopped);
    const auto settings = mapped(wheels, [](const Wheel& w) {
      return Setting{w.name, w.values[w.at]};
    });
    const Status one = command.messages().guarded([&] { return run(settings); });
    command.out().flush();
    if (one == Status::BadInput || one == Status::Fault) {
      command.messages().note("the run with " + settings_text(settings) + " failed");
    }
    status = worst(status, one);
    command.restart_clock();
  } while (advance_wheels(wheels));
  return status;
}

}  // namespace pzl
