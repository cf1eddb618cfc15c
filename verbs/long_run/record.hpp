// What checkpoints and shard results have in common: the run that they belong to, tallies, and a
// checksum. docs/long-runs.md has the formats, which every later release must go on reading.
#pragma once

#include <string>

#include "engine/long_run/split.hpp"
#include "show/json_tree.hpp"
#include "show/results.hpp"

namespace pzl {

// A record of this type and the current format, naming the puzzle, its params, `up to` and the
// shard.
JsonObject run_record(std::string_view type, const Puzzle& puzzle, Shard shard);

// How the run of `record` differs from that of `other`, shards aside; empty if it does not.
std::string run_difference(const JsonTree& record, const JsonTree& other);

// The record as its reader will see it.
JsonTree read_back(const JsonObject& record);
// One line of JSON, with a checksum added.
std::string sealed(const JsonObject& record);
// Checks the format and the checksum. Throws BadJson.
void verify(const JsonTree& record);

std::string tally_json(const ClassTally& tally);
// These throw BadJson.
ClassTally read_tally(const JsonTree& record);
Integer read_count(std::string_view digits);
std::uint64_t read_whole(const JsonTree& record);

}  // namespace pzl
