// JSON, written straight to text: a listing has millions of lines, and needs no tree for each.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/wording.hpp"

namespace pzl {

// In quotes and escaped. Bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text);
// Each entry is JSON already.
std::string json_array(const std::vector<std::string>& entries);
// The array of `json_of(x)` for each x of the list.
template <class List, class JsonOf>
std::string json_array(const List& list, const JsonOf& json_of) {
  return '[' + joined(list, json_of, ",") + ']';
}
inline std::string json_number(std::int64_t number) { return std::to_string(number); }

// JsonObject("summary").text("status", "complete").line()
class JsonObject {
 public:
  JsonObject() = default;
  explicit JsonObject(std::string_view type) { text("type", type); }

  // `json` is JSON already.
  JsonObject& raw(std::string_view key, std::string_view json);
  JsonObject& text(std::string_view key, std::string_view value) {
    return raw(key, json_string(value));
  }
  JsonObject& number(std::string_view key, const Integer& value) { return raw(key, value.str()); }
  JsonObject& boolean(std::string_view key, bool value) {
    return raw(key, value ? "true" : "false");
  }
  template <class List, class JsonOf>
  JsonObject& list(std::string_view key, const List& entries, const JsonOf& json_of) {
    return raw(key, json_array(entries, json_of));
  }
  // Counts are strings, since most readers round a number past 2^53.
  JsonObject& count(std::string_view key, const Integer& value) { return text(key, value.str()); }

  std::string str() const { return '{' + fields_ + '}'; }
  std::string line() const { return str() + '\n'; }

 private:
  std::string fields_;
};

}  // namespace pzl
