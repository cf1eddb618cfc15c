#include <fmt/core.h>

#include <map>
#include <utility>

#include "base/wording.hpp"
#include "dsl/formats/lines.hpp"
#include "verbs/command/command.hpp"
#include "verbs/long_run/record.hpp"

namespace pzl {
namespace {

// The shards read so far. Every fault is reported, so that one look shows all that must be run
// again.
class ShardSum {
 public:
  explicit ShardSum(const Messages& messages) : messages_(messages) {}

  void add(const JsonTree& record, const std::string& place) {
    try {
      verify(record);
      take(record, place);
    } catch (const BadJson& fault) {
      refuse(fmt::format("{}: {}", place, fault.what()));
    }
  }

  void refuse(const std::string& message, const std::string& help = {}) {
    messages_.error(message, help);
    refused_ = true;
  }

  // Throws Reported unless the shards make up a whole.
  std::string last_line(bool json) {
    if (!first_place_.empty()) refuse_missing();
    if (refused_) throw Reported();
    const std::optional<Integer> classes = classes_in(tally_);
    if (!classes)
      throw Refusal("the shards do not add up to whole classes, so one of them is wrong");
    if (!json) return classes->str() + '\n';
    JsonObject summary("summary");
    summary.text("status", "complete")
        .count("count", *classes)
        .count("total", solutions_in(tally_));
    summary.raw("up_to", first_.at("up_to").compact()).raw("params", first_.at("params").compact());
    return summary.text("engine", "merge").line();
  }

 private:
  void take(const JsonTree& record, const std::string& place) {
    const std::uint64_t index = read_whole(record.at("shard"));
    const std::uint64_t count = read_whole(record.at("shards"));
    const std::string name = fmt::format("shard {}/{}", index, count);
    if (index < 1 || index > count) throw BadJson("there is no " + name);
    if (first_place_.empty()) {
      first_ = record;
      first_place_ = place;
      count_ = count;
    }
    std::string cause = run_difference(record, first_);
    if (cause.empty() && count != count_) {
      cause = fmt::format("it is one of {} shards, not of {}", count, count_);
    }
    if (!cause.empty()) {
      throw BadJson(fmt::format("{} does not belong with {}: {}", name, first_place_, cause));
    }
    const auto [earlier, is_new] = places_.try_emplace(index, place);
    if (!is_new)
      throw BadJson(fmt::format("{} is repeated: it is also in {}", name, earlier->second));
    if (record.at("status").string() != "complete")
      throw BadJson(name + " was stopped before it finished");
    if (split_.empty()) split_ = record.at("split").compact();
    if (record.at("split").compact() != split_) {
      throw BadJson(
          name + " is of another split than the shards before it; run them all with one release");
    }
    add_tally(tally_, read_tally(record.at("tally")));
  }

  void refuse_missing() {
    std::string names;
    const auto name_gap = [&](std::uint64_t from, std::uint64_t to) {
      if (from > to) return;
      names += fmt::format("{}{}/{}", names.empty() ? "" : ", ", from, count_);
      if (from < to) names += fmt::format("{}{}/{}", from + 1 < to ? " to " : ", ", to, count_);
    };
    std::uint64_t next = 1;
    for (const auto& entry : places_)
      name_gap(std::exchange(next, entry.first + 1), entry.first - 1);
    name_gap(next, count_);
    if (names.empty()) return;
    refuse(count_ - places_.size() == 1 ? fmt::format("shard {} is missing", names)
                                        : fmt::format("shards {} are missing", names));
  }

  const Messages& messages_;
  JsonTree first_;
  std::string first_place_, split_;
  std::uint64_t count_ = 0;
  std::map<std::uint64_t, std::string> places_;
  ClassTally tally_;
  bool refused_ = false;
};

// Tools such as jq indent an object over many lines, from a lone "{" to a lone "}".
std::string rest_of_indented_object(LineReader& lines) {
  std::string text;
  while (const std::optional<TextLine> line = lines.next()) {
    text += line->text;
    if (line->text.starts_with('}') || text.size() > kMostImportedBytes) break;
  }
  return text;
}

// A file may hold many shards, and the solutions that they listed.
void add_shards_in(const std::string& path, Command& command, ShardSum& sum) {
  InputFile file = command.open(path);
  LineReader lines(file.name(), file.source());
  bool has_any = false;
  while (const std::optional<TextLine> line = lines.next()) {
    const std::string_view text = without_trailing_space(line->text);
    if (text.empty() || text.starts_with(R"({"type":"solution")")) continue;
    const std::string place = fmt::format("{}:{}", file.name(), line->number);
    const std::optional<JsonTree> record =
        text == "{" ? parse_json_object('{' + rest_of_indented_object(lines))
                    : parse_json_object(text);
    if (!record) {
      return sum.refuse(place + ": this is not a line of JSON, or it is cut off",
                        "a part is what `pzl count FILE --shard I/N --json` prints");
    }
    if (record->has("type", "puzzle") || record->has("type", "solution")) continue;
    has_any = true;
    record->has("type", "shard") ? sum.add(*record, place)
                                 : sum.refuse(place + ": this is not the result of a shard");
  }
  if (!has_any)
    sum.refuse(in_quotes(file.name()) + " holds no result of a shard; did its run finish?");
}

}  // namespace

Status run_merge(Command& command) {
  ShardSum sum(command.messages());
  for (const std::string& path : command.options().operands) {
    try {
      add_shards_in(path, command, sum);
    } catch (const Refusal& refusal) {
      sum.refuse(refusal.what());
    }
  }
  command.out().write(sum.last_line(command.options().json));
  return Status::Done;
}

}  // namespace pzl
