#include <fmt/core.h>

#include <map>

#include "base/wording.hpp"
#include "cli/posix/messages.hpp"
#include "dsl/formats/lines.hpp"
#include "verbs/command/command.hpp"
#include "verbs/long_run/record.hpp"
#include "verbs/verbs.hpp"

namespace pzl {
namespace {

// The shards read so far. Every fault is reported, so that one look shows all that must be run
// again.
// NOLINTNEXTLINE(bugprone-exception-escape): a null JSON value is made without throwing.
class ShardSum {
 public:
  void add(const Record& record, const std::string& place) {
    try {
      verify(record);
      take(record, place);
    } catch (const BadRecord& fault) {
      refuse(fmt::format("{}: {}", place, fault.what()));
    } catch (const nlohmann::json::exception&) {
      refuse(place + ": it is damaged: a field is missing or of the wrong kind");
    }
  }

  void refuse(const std::string& message, const std::string& help = {}) {
    print_error(message, help);
    refused_ = true;
  }

  // Throws Reported unless the shards make up a whole.
  Record summary() {
    if (!first_.is_null()) refuse_missing();
    if (refused_) throw Reported();
    const std::optional<Integer> classes = classes_in(tally_);
    if (!classes)
      throw Refusal("the shards do not add up to whole classes, so one of them is wrong");
    return {{"type", "summary"},
            {"status", "complete"},
            {"count", classes->str()},
            {"total", solutions_in(tally_).str()},
            {"up_to", first_.at("up_to")},
            {"params", first_.at("params")},
            {"engine", "merge"}};
  }

 private:
  void take(const Record& record, const std::string& place) {
    const std::uint64_t index = read_whole(record.at("shard"));
    const std::uint64_t count = read_whole(record.at("shards"));
    const std::string name = fmt::format("shard {}/{}", index, count);
    if (index < 1 || index > count) throw BadRecord("there is no " + name);
    if (first_.is_null()) {
      first_ = record;
      first_place_ = place;
    }
    std::string cause = run_difference(record, first_);
    if (cause.empty() && count != first_.at("shards")) {
      cause = fmt::format("it is one of {} shards, not of {}", count, first_["shards"].dump());
    }
    if (!cause.empty()) {
      throw BadRecord(fmt::format("{} does not belong with {}: {}", name, first_place_, cause));
    }
    const auto [earlier, is_new] = places_.try_emplace(index, place);
    if (!is_new)
      throw BadRecord(fmt::format("{} is repeated: it is also in {}", name, earlier->second));
    if (record.at("status") != "complete")
      throw BadRecord(name + " was stopped before it finished");
    if (split_.is_null()) split_ = record.at("split");
    if (record.at("split") != split_) {
      throw BadRecord(
          name + " is of another split than the shards before it; run them all with one release");
    }
    add_tally(tally_, read_tally(record.at("tally")));
  }

  void refuse_missing() {
    const std::uint64_t count = read_whole(first_["shards"]);
    std::string names;
    const auto name_gap = [&](std::uint64_t from, std::uint64_t to) {
      if (from > to) return;
      names += fmt::format("{}{}/{}", names.empty() ? "" : ", ", from, count);
      if (from < to) names += fmt::format("{}{}/{}", from + 1 < to ? " to " : ", ", to, count);
    };
    std::uint64_t next = 1;
    for (const auto& entry : places_)
      name_gap(std::exchange(next, entry.first + 1), entry.first - 1);
    name_gap(next, count);
    if (names.empty()) return;
    refuse(count - places_.size() == 1 ? fmt::format("shard {} is missing", names)
                                       : fmt::format("shards {} are missing", names));
  }

  Record first_, split_;
  std::string first_place_;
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
void add_shards_in(const std::string& path, const Stop& stop, ShardSum& sum) {
  InputFile file(path, stop);
  LineReader lines(file.name(), file.source());
  bool has_any = false;
  while (const std::optional<TextLine> line = lines.next()) {
    const std::string_view text = without_trailing_space(line->text);
    if (text.empty() || text.starts_with(R"({"type":"solution")")) continue;
    const std::string place = fmt::format("{}:{}", file.name(), line->number);
    const std::optional<Record> record =
        text == "{" ? parse_record('{' + rest_of_indented_object(lines)) : parse_record(text);
    if (!record) {
      return sum.refuse(place + ": this is not a line of JSON, or it is cut off",
                        "a part is what `pzl count FILE --shard I/N --json` prints");
    }
    const Record type = record->value("type", Record());
    if (type == "puzzle" || type == "solution") continue;
    has_any = true;
    type == "shard" ? sum.add(*record, place)
                    : sum.refuse(place + ": this is not the result of a shard");
  }
  if (!has_any)
    sum.refuse(in_quotes(file.name()) + " holds no result of a shard; did its run finish?");
}

}  // namespace

Status run_merge(Command& command) {
  ShardSum sum;
  for (const std::string& path : command.options().operands) {
    try {
      add_shards_in(path, command.stop(), sum);
    } catch (const Refusal& refusal) {
      sum.refuse(refusal.what());
    }
  }
  const Record summary = sum.summary();
  command.out().write(
      (command.options().json ? summary.dump() : summary["count"].get<std::string>()) + '\n');
  return Status::Done;
}

}  // namespace pzl
