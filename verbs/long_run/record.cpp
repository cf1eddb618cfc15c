#include "verbs/long_run/record.hpp"

#include <fmt/core.h>

#include <boost/crc.hpp>

#include "engine/model/names.hpp"
#include "show/results.hpp"

namespace pzl {
namespace {

constexpr int kRecordFormat = 1;

// Over the JSON with its keys sorted and no spaces, so that tools may reformat a record. Params are
// left out, since tools round their numbers; the puzzle's fingerprint covers them.
std::string checksum_of(const Record& record) {
  nlohmann::json sorted = record;
  sorted.erase("crc32");
  sorted.erase("params");
  const std::string text = sorted.dump();
  boost::crc_32_type crc;
  crc.process_bytes(text.data(), text.size());
  return fmt::format("{:08x}", crc.checksum());
}

}  // namespace

Record run_record(std::string_view type, const Puzzle& puzzle, Shard shard) {
  return {{"type", type},
          {"format", kRecordFormat},
          {"puzzle", puzzle.fingerprint},
          {"params", Record::parse(params_json(puzzle))},
          {"up_to", up_to_name(puzzle.model.up_to)},
          {"shard", shard.index},
          {"shards", shard.count}};
}

std::string run_difference(const Record& record, const Record& other) {
  if (record.at("puzzle") != other.at("puzzle")) {
    if (record.at("params") == other.at("params")) return "it is of another puzzle";
    return fmt::format("it is of another puzzle or other params ({}, not {})",
                       record.at("params").dump(), other.at("params").dump());
  }
  if (record.at("up_to") != other.at("up_to")) {
    return fmt::format("it counts up to {}, not up to {}", record.at("up_to").get<std::string>(),
                       other.at("up_to").get<std::string>());
  }
  return {};
}

std::string sealed(Record record) {
  record["crc32"] = checksum_of(record);
  return record.dump() + '\n';
}

void verify(const Record& record) {
  if (record.contains("format") && record["format"].is_number() &&
      record["format"] > kRecordFormat) {
    throw BadRecord(fmt::format("it has format {}, which needs a later release of pzl",
                                record["format"].dump()));
  }
  if (!record.contains("crc32") || record["crc32"] != checksum_of(record)) {
    throw BadRecord("it is damaged: its checksum does not match");
  }
}

std::optional<Record> parse_record(std::string_view text) {
  // Copying and printing JSON recurse, and ours is never deep.
  constexpr int kDeepest = 256;
  bool too_deep = false;
  const auto shallow = [&](int depth, Record::parse_event_t, Record&) {
    too_deep = too_deep || depth > kDeepest;
    return !too_deep;
  };
  Record record = Record::parse(text, shallow, false);
  if (too_deep || !record.is_object()) return std::nullopt;
  return record;
}

Record tally_record(const ClassTally& tally) {
  Record record = Record::object();
  for (const auto& [size, solutions] : tally) {
    if (solutions != 0) record[std::to_string(size)] = solutions.str();
  }
  return record;
}

ClassTally read_tally(const Record& record) {
  ClassTally tally;
  for (const auto& entry : record.items()) {
    const Integer size = read_count(entry.key());
    if (size == 0) throw BadRecord("it is damaged: a class has no members");
    tally[size.small()] = read_count(entry.value());
  }
  return tally;
}

Integer read_count(const Record& record) {
  const std::optional<Integer> count = Integer::parse(record.get<std::string>());
  if (!count || *count < 0) throw BadRecord("it is damaged: a count is not a whole number");
  return *count;
}

std::uint64_t read_whole(const Record& record) {
  if (!record.is_number_unsigned()) throw BadRecord("it is damaged: a number is not whole");
  return record.get<std::uint64_t>();
}

}  // namespace pzl
