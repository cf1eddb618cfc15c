// What checkpoints and shard results have in common: the run that they belong to, tallies, and a
// checksum. docs/long-runs.md has the formats, which every later release must go on reading.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "engine/long_run/split.hpp"
#include "verbs/command/puzzle_file.hpp"

namespace pzl {

using Record = nlohmann::ordered_json;

// A record that is not as we write them. The message says how, and the catcher says where.
struct BadRecord : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A record of this type and the current format, naming the puzzle, its params, `up to` and the
// shard.
Record run_record(std::string_view type, const Puzzle& puzzle, Shard shard);

// How the run of `record` differs from that of `other`, shards aside; empty if it does not.
std::string run_difference(const Record& record, const Record& other);

// One line of JSON, with a checksum added.
std::string sealed(Record record);
// Checks the format and the checksum. Throws BadRecord.
void verify(const Record& record);
// Nothing if the text is not a JSON object.
std::optional<Record> parse_record(std::string_view text);

Record tally_record(const ClassTally& tally);
// These throw BadRecord, or nlohmann::json::exception.
ClassTally read_tally(const Record& record);
Integer read_count(const Record& record);
std::uint64_t read_whole(const Record& record);

}  // namespace pzl
