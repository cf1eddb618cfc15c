#include "verbs/long_run/checkpoint.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/unicode.hpp"
#include "base/wording.hpp"

namespace pzl {
namespace {

// Shares are stored as whole numbers, which no JSON tool rounds.
constexpr double kShareUnits = 1e12;

}  // namespace

Checkpoint::Checkpoint(Command& command, std::string path, const Puzzle& puzzle, Shard shard)
    : command_(command),
      path_(std::move(path)),
      run_(run_record("checkpoint", puzzle, shard)),
      choices_(puzzle.model) {
  if (path_ == "-") throw Refusal("--checkpoint needs a file that it can read back, not `-`");
}

bool Checkpoint::is_of_this_puzzle() const {
  const auto record = parse_json_object(decode_text(command_.read_file(path_).bytes).text);
  return record && record->has("puzzle", read_back(run_).at("puzzle").string());
}

std::optional<SavedRun> Checkpoint::load() const {
  if (command_.host().kind_of(path_) == Host::PathKind::Missing) return std::nullopt;
  const DecodedText decoded = decode_text(command_.read_file(path_).bytes);
  try {
    return read(decoded.text);
  } catch (const BadJson& fault) {
    throw UsageError("cannot resume from the checkpoint " + in_quotes(path_) + ": " + fault.what(),
                     "the file is untouched; to start afresh, name another file");
  }
}

SavedRun Checkpoint::read(std::string_view text) const {
  const std::optional<JsonTree> parsed = parse_json_object(text);
  if (!parsed || !parsed->has("type", "checkpoint")) {
    throw BadJson(text.empty() ? "it is empty" : "it is damaged, or is not a checkpoint");
  }
  const JsonTree& record = *parsed;
  verify(record);
  const JsonTree run = read_back(run_);
  if (const std::string cause = run_difference(record, run); !cause.empty()) throw BadJson(cause);
  const auto shard = [](const JsonTree& of) {
    return of.at("shard").compact() + '/' + of.at("shards").compact();
  };
  if (shard(record) != shard(run))
    throw BadJson(fmt::format("it is of shard {}, not {}", shard(record), shard(run)));

  SavedRun saved{{}, record.at("split").string()};
  if (const JsonTree* sum = record.find("symmetric")) saved.symmetric = read_count(sum->string());
  Part part;
  for (const JsonTree& entry : record.at("parts").list()) {
    if (read_whole(entry.at("kept")) > part.size())
      throw BadJson("it is damaged: a part is cut short");
    part.resize(read_whole(entry.at("kept")));
    for (const JsonTree& choice : entry.at("choices").list()) part.push_back(choices_.read(choice));
    Portion portion{part, read_count(entry.at("weight").string()),
                    read_whole(entry.at("class_size"))};
    portion.share = static_cast<double>(read_whole(entry.at("share"))) / kShareUnits;
    if (entry.find("tally")) portion.done = read_tally(entry.at("tally"));
    if (const JsonTree* total = entry.find("total")) {
      portion.done = ClassTally{{kAnySize, read_count(total->string())}};
    }
    saved.portions.push_back(std::move(portion));
  }
  return saved;
}

void Checkpoint::save(const SavedRun& run) const {
  std::span<const Choice> previous;
  const auto part_json = [&](const Portion& portion) {
    // Neighbours differ only in their last few choices, so the rest are not repeated.
    const auto kept = std::ranges::mismatch(portion.part, previous).in1 - portion.part.begin();
    previous = portion.part;
    JsonObject json;
    json.number("kept", kept);
    json.list("choices", previous.subspan(kept),
              [&](const Choice& c) { return choices_.write(c); });
    json.count("weight", portion.weight)
        .number("class_size", portion.class_size == kAnySize ? 0 : portion.class_size);
    json.number("share", std::llround(std::max(0.0, portion.share) * kShareUnits));
    if (portion.done && portion.done->contains(kAnySize)) {
      json.count("total", solutions_in(*portion.done));
    } else if (portion.done) {
      json.raw("tally", tally_json(*portion.done));
    }
    return json.str();
  };
  JsonObject record(run_);
  record.text("split", run.split).list("parts", run.portions, part_json);
  if (run.symmetric) record.count("symmetric", *run.symmetric);
  command_.host().write_file(path_, sealed(record));
}

}  // namespace pzl
