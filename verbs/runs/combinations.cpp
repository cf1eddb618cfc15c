#include "verbs/runs/combinations.hpp"

#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "cli/posix/messages.hpp"
#include "dsl/formats/lines.hpp"

namespace pzl {
namespace {

std::vector<std::string> values_in_file(Command& command, const std::string& path) {
  const Input input = command.read_file(path);
  const DecodedText decoded = decode_text(input.bytes);
  if (!decoded.fault.empty()) {
    const Span place{FileId(0), decoded.fault_at, decoded.fault_at};
    print_message(render({Diagnostic::Severity::Error, place, decoded.fault},
                         {{input.name, decoded.text}}, messages_have_colour()));
    throw Reported();
  }
  std::vector<std::string> values;
  for (const std::string_view line : split(decoded.text, '\n')) {
    const std::string_view value = without_trailing_space(line);
    if (!value.empty()) values.emplace_back(value);
  }
  return values;
}

std::vector<std::string> values_in_list(const Options::Sweep& sweep) {
  try {
    return sweep_values(sweep.list);
  } catch (const Refusal& error) {
    throw UsageError("--for " + sweep.name + ": " + error.what(),
                     "give a list as a .pzl file would: n=4..8, 'n=[2, 3, 5]' or n=@FILE");
  }
}

}  // namespace

Combinations::Combinations(Command& command) {
  for (const Options::Sweep& sweep : command.options().sweeps) {
    axes_.push_back({sweep.name, sweep.list.starts_with('@')
                                     ? values_in_file(command, sweep.list.substr(1))
                                     : values_in_list(sweep)});
    if (axes_.back().values.empty()) {
      throw Refusal("--for " + sweep.name + ": " + in_quotes(sweep.list) + " gives no values");
    }
  }
}

std::optional<std::vector<Setting>> Combinations::next() {
  if (done_) return std::nullopt;
  std::vector<Setting> settings;
  settings.reserve(axes_.size());
  for (const Axis& axis : axes_) settings.push_back({axis.name, axis.values[axis.at]});
  done_ = true;
  for (auto axis = axes_.rbegin(); done_ && axis != axes_.rend(); ++axis) {
    axis->at = (axis->at + 1) % axis->values.size();
    done_ = axis->at == 0;
  }
  return settings;
}

}  // namespace pzl
