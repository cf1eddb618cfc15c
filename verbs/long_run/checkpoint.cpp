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

Checkpoint::Checkpoint(std::string path, const Puzzle& puzzle, Shard shard)
    : path_(std::move(path)),
      run_(run_record("checkpoint", puzzle, shard)),
      choices_(puzzle.model) {
  if (path_ == "-") throw Refusal("--checkpoint needs a file that it can read back, not `-`");
}

std::optional<SavedRun> Checkpoint::load(Command& command) const {
  if (kind_of_path(path_) == PathKind::Missing) return std::nullopt;
  const DecodedText decoded = decode_text(command.read_file(path_).bytes);
  std::string cause;
  try {
    return read(decoded.text);
  } catch (const BadRecord& fault) {
    cause = fault.what();
  } catch (const nlohmann::json::exception&) {
    cause = "it is damaged: a field is missing or of the wrong kind";
  }
  throw UsageError(fmt::format("cannot resume from the checkpoint {}: {}", in_quotes(path_), cause),
                   "the file is untouched; to start afresh, name another file");
}

SavedRun Checkpoint::read(std::string_view text) const {
  const std::optional<Record> parsed = parse_record(text);
  if (!parsed || !parsed->contains("type") || parsed->at("type") != "checkpoint") {
    throw BadRecord(text.empty() ? "it is empty" : "it is damaged, or is not a checkpoint");
  }
  const Record& record = *parsed;
  verify(record);
  if (const std::string cause = run_difference(record, run_); !cause.empty())
    throw BadRecord(cause);
  if (record.at("shard") != run_["shard"] || record.at("shards") != run_["shards"]) {
    throw BadRecord(fmt::format("it is of shard {}/{}, not {}/{}", record["shard"].dump(),
                                record.at("shards").dump(), run_["shard"].dump(),
                                run_["shards"].dump()));
  }

  SavedRun saved{{}, record.at("split").get<std::string>()};
  Part part;
  for (const Record& entry : record.at("parts")) {
    if (read_whole(entry.at("kept")) > part.size())
      throw BadRecord("it is damaged: a part is cut short");
    part.resize(read_whole(entry["kept"]));
    for (const Record& choice : entry.at("choices")) part.push_back(choices_.read(choice));
    Portion portion{part, read_count(entry.at("weight")), read_whole(entry.at("class_size"))};
    portion.share = static_cast<double>(read_whole(entry.at("share"))) / kShareUnits;
    if (entry.contains("tally")) portion.done = read_tally(entry["tally"]);
    saved.portions.push_back(std::move(portion));
  }
  return saved;
}

void Checkpoint::save(const std::vector<Portion>& portions, const std::string& split) const {
  Record record = run_;
  record["split"] = split;
  Record& parts = record["parts"] = Record::array();
  std::span<const Choice> previous;
  for (const Portion& portion : portions) {
    // Neighbours differ only in their last few choices, so the rest are not repeated.
    const auto fresh = std::ranges::mismatch(portion.part, previous).in1;
    Record entry = {{"kept", fresh - portion.part.begin()}, {"choices", Record::array()}};
    for (auto at = fresh; at != portion.part.end(); ++at)
      entry["choices"].push_back(choices_.write(*at));
    entry["weight"] = portion.weight.str();
    entry["class_size"] = portion.class_size;
    entry["share"] = std::llround(std::max(0.0, portion.share) * kShareUnits);
    if (portion.done) entry["tally"] = tally_record(*portion.done);
    parts.push_back(std::move(entry));
    previous = portion.part;
  }
  Output file(path_);
  file.write(sealed(std::move(record)));
  file.commit();
}

}  // namespace pzl
