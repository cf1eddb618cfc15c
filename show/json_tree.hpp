// JSON that has been read: answers, checkpoints, shards and requests. base/json.hpp writes it.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace pzl {

// JSON that is not as we write it. The message says how, and the catcher says where.
struct BadJson : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct JsonTree {
  enum class Kind { Null, Boolean, Whole, OtherNumber, String, List, Object };

  // Null if there is no such member.
  const JsonTree* find(std::string_view name) const;
  // Whether that member is this string.
  bool has(std::string_view name, std::string_view value) const;
  // These throw BadJson if the member is missing, or the kind is another.
  const JsonTree& at(std::string_view name) const;
  const JsonTree& as(Kind wanted) const;
  const std::string& string() const { return as(Kind::String).text; }
  const std::vector<JsonTree>& list() const { return as(Kind::List).entries; }

  // With no spaces, and safe to print. The canonical form has sorted keys and the fewest escapes
  // instead. Checksums are taken of that, so it never changes.
  std::string compact(bool canonical = false) const;

  Kind kind = Kind::Null;
  std::string text;  // A string's characters, or the JSON of another scalar.
  std::string key;   // If it is a member of an object.
  std::vector<JsonTree> entries;
};

// Nothing if the text is not JSON.
std::optional<JsonTree> parse_json(std::string_view text);
// Nothing if the text is not a JSON object.
std::optional<JsonTree> parse_json_object(std::string_view text);

}  // namespace pzl
