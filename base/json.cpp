#include "base/json.hpp"

#include <fmt/core.h>

#include "base/unicode.hpp"

namespace pzl {

std::string json_string(std::string_view text) {
  std::string json = "\"";
  for (std::size_t at = 0; at < text.size();) {
    const Character next = character_at(text, at);
    const std::string_view bytes = text.substr(at, next.size);
    // Besides what JSON demands, this escapes whatever is not safe for a terminal.
    const bool is_plain = next.code < 0x7F ? next.code >= 0x20 : printable(bytes) == bytes;
    if (next.code == '\n') {
      json += "\\n";
    } else if (!is_plain) {
      json += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(next.code));
    } else {
      if (next.code == '"' || next.code == '\\') json += '\\';
      json += bytes;
    }
    at += next.size;
  }
  return json += '"';
}

std::string json_array(const std::vector<std::string>& entries) {
  return json_array(entries, std::identity());
}

JsonObject& JsonObject::raw(std::string_view key, std::string_view json) {
  fields_.append(fields_.empty() ? "" : ",").append(json_string(key)).append(":").append(json);
  return *this;
}

}  // namespace pzl
