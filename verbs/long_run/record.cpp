#include "verbs/long_run/record.hpp"

#include <fmt/core.h>

#include <boost/crc.hpp>

#include "engine/model/names.hpp"

namespace pzl {
namespace {

constexpr int kRecordFormat = 1;

// Over the JSON with its keys sorted and no spaces, so that tools may reformat a record. Params are
// left out, since tools round their numbers; the puzzle's fingerprint covers them.
std::string checksum_of(JsonTree record) {
  std::erase_if(record.entries, [](const JsonTree& member) {
    return member.key == "crc32" || member.key == "params";
  });
  const std::string text = record.compact(true);
  boost::crc_32_type crc;
  crc.process_bytes(text.data(), text.size());
  return fmt::format("{:08x}", crc.checksum());
}

}  // namespace

JsonObject run_record(std::string_view type, const Puzzle& puzzle, Shard shard) {
  JsonObject record(type);
  record.number("format", kRecordFormat).text("puzzle", puzzle.fingerprint);
  record.raw("params", params_json(puzzle)).text("up_to", up_to_name(puzzle.model.up_to));
  return record.number("shard", shard.index).number("shards", shard.count);
}

std::string run_difference(const JsonTree& record, const JsonTree& other) {
  if (record.at("puzzle").string() != other.at("puzzle").string()) {
    const std::string params = record.at("params").compact(), others = other.at("params").compact();
    if (params == others) return "it is of another puzzle";
    return fmt::format("it is of another puzzle or other params ({}, not {})", params, others);
  }
  const std::string up_to = record.at("up_to").string(), others = other.at("up_to").string();
  return up_to == others ? "" : fmt::format("it counts up to {}, not up to {}", up_to, others);
}

JsonTree read_back(const JsonObject& record) {
  return parse_json_object(record.str()).value_or(JsonTree());
}

std::string sealed(const JsonObject& record) {
  JsonTree tree = read_back(record);
  tree.entries.push_back({JsonTree::Kind::String, checksum_of(tree), "crc32"});
  return tree.compact() + '\n';
}

void verify(const JsonTree& record) {
  const JsonTree* format = record.find("format");
  if (format && format->kind == JsonTree::Kind::Whole && read_whole(*format) > kRecordFormat) {
    throw BadJson("it has format " + format->text + ", which needs a later release of pzl");
  }
  if (!record.has("crc32", checksum_of(record)))
    throw BadJson("it is damaged: its checksum does not match");
}

std::string tally_json(const ClassTally& tally) {
  JsonObject json;
  for (const auto& [size, solutions] : tally) {
    if (solutions != 0) json.count(std::to_string(size), solutions);
  }
  return json.str();
}

ClassTally read_tally(const JsonTree& record) {
  ClassTally tally;
  for (const JsonTree& entry : record.as(JsonTree::Kind::Object).entries) {
    const Integer size = read_count(entry.key);
    if (size == 0) throw BadJson("it is damaged: a class has no members");
    tally[size.small()] = read_count(entry.string());
  }
  return tally;
}

Integer read_count(std::string_view digits) {
  const std::optional<Integer> count = Integer::parse(digits);
  if (!count || *count < 0) throw BadJson("it is damaged: a count is not a whole number");
  return *count;
}

std::uint64_t read_whole(const JsonTree& record) {
  if (record.kind != JsonTree::Kind::Whole) throw BadJson("it is damaged: a number is not whole");
  return std::stoull(record.text);
}

}  // namespace pzl
