// The only unit that includes nlohmann/json, which is slow to compile.
#include "show/json_tree.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/json.hpp"
#include "base/wording.hpp"

namespace pzl {
namespace {

using JsonKind = JsonTree::Kind;

constexpr const char* kMisshapen = "it is damaged: a field is missing or of the wrong kind";

// Takes the parser's events. Unlike the library's own trees, ours keeps the order of an object's
// members in linear time.
struct JsonTreeBuilder {
  // Copying and printing recurse, and our JSON is never deep.
  static constexpr std::size_t kDeepest = 256;

  bool null() { return add(JsonKind::Null, "null"); }
  bool boolean(bool value) { return add(JsonKind::Boolean, value ? "true" : "false"); }
  bool number_unsigned(std::uint64_t value) { return add(JsonKind::Whole, std::to_string(value)); }
  bool number_integer(std::int64_t value) {
    return add(JsonKind::OtherNumber, std::to_string(value));
  }
  bool number_float(double value, const std::string&) {
    return add(JsonKind::OtherNumber, nlohmann::json(value).dump());
  }
  bool string(std::string& value) { return add(JsonKind::String, std::move(value)); }
  bool key(std::string& name) {
    next_key = std::move(name);
    return true;
  }
  bool start_object(std::size_t) { return open(JsonKind::Object); }
  bool start_array(std::size_t) { return open(JsonKind::List); }
  bool end_object() { return end_array(); }
  bool end_array() {
    path.pop_back();
    return true;
  }
  bool binary(nlohmann::json::binary_t&) { return false; }
  bool parse_error(std::size_t, const std::string&, const std::exception&) { return false; }

  bool add(JsonKind kind, std::string text) {
    path.back()->entries.push_back({kind, std::move(text), std::exchange(next_key, {})});
    return true;
  }
  bool open(JsonKind kind) {
    add(kind, {});
    path.push_back(&path.back()->entries.back());
    return path.size() <= kDeepest;
  }

  std::vector<JsonTree*> path;  // What is still open, from the outside in.
  std::string next_key;
};

}  // namespace

const JsonTree* JsonTree::find(std::string_view name) const {
  const auto found = std::ranges::find(entries.rbegin(), entries.rend(), name, &JsonTree::key);
  return found == entries.rend() ? nullptr : &*found;
}

bool JsonTree::has(std::string_view name, std::string_view value) const {
  const JsonTree* member = find(name);
  return member && member->kind == Kind::String && member->text == value;
}

const JsonTree& JsonTree::at(std::string_view name) const {
  const JsonTree* member = find(name);
  return member ? *member : throw BadJson(kMisshapen);
}

const JsonTree& JsonTree::as(Kind wanted) const {
  return kind == wanted ? *this : throw BadJson(kMisshapen);
}

std::string JsonTree::compact(bool canonical) const {
  const auto quoted = [&](const std::string& string) {
    return canonical ? nlohmann::json(string).dump() : json_string(string);
  };
  if (kind < Kind::List) return kind == Kind::String ? quoted(text) : text;
  const auto value = [&](const JsonTree& entry) { return entry.compact(canonical); };
  if (kind == Kind::List) return '[' + joined(entries, value, ",") + ']';
  std::vector<std::pair<std::string_view, std::string>> members;
  members.reserve(entries.size());
  for (const JsonTree& entry : entries) members.emplace_back(entry.key, value(entry));
  if (canonical) std::ranges::sort(members);
  const auto member = [&](const auto& pair) {
    return quoted(std::string(pair.first)) + ':' + pair.second;
  };
  return '{' + joined(members, member, ",") + '}';
}

std::optional<JsonTree> parse_json(std::string_view text) {
  JsonTree top;
  JsonTreeBuilder builder{{&top}};
  if (!nlohmann::json::sax_parse(text, &builder)) return std::nullopt;
  return std::move(top.entries[0]);
}

std::optional<JsonTree> parse_json_object(std::string_view text) {
  std::optional<JsonTree> tree = parse_json(text);
  if (tree && tree->kind != JsonKind::Object) tree.reset();
  return tree;
}

}  // namespace pzl
