#include "verbs/lsp/source.hpp"

#include <fmt/core.h>

#include <charconv>

#include "base/json.hpp"

namespace pzl::lsp {
namespace {

constexpr std::string_view kUnescaped =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~/";

// A `%` that begins no escape stands for itself, and so does one that would end the path early.
std::string percent_decoded(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned byte = 0;
    const char* digits = text.data() + at + 1;
    const bool is_escape = text[at] == '%' && at + 2 < text.size() &&
                           std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2 &&
                           byte != 0;
    plain += is_escape ? static_cast<char>(byte) : text[at];
    if (is_escape) at += 2;
  }
  return plain;
}

}  // namespace

Source::Source(std::string address, Input given, std::string_view typed)
    : uri(std::move(address)), input(std::move(given)), text(typed), outline(text.clean()) {}

std::string Source::location(std::size_t begin, std::size_t end) const {
  return JsonObject().text("uri", uri).raw("range", text.range(begin, end)).str();
}

Input input_at(std::string_view uri) {
  Input input{std::string(uri)};
  for (const std::string_view start :
       {"pzl:///", "pzl:/", "file:///", "file://localhost/", "file:/"}) {
    if (!uri.starts_with(start)) continue;
    const std::string_view rest = uri.substr(start.size());
    if (rest.starts_with('/')) break;  // It names another machine.
    input.bundled = start.starts_with("pzl");
    input.name = input.path = (input.bundled ? "" : "/") + percent_decoded(rest);
    break;
  }
  return input;
}

std::string uri_of(std::string_view path, bool bundled) {
  std::string uri = bundled ? "pzl:/" : path.starts_with('/') ? "file://" : "file:///";
  for (const char byte : path) {
    uri += kUnescaped.find(byte) != std::string_view::npos
               ? std::string(1, byte)
               : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
  }
  return uri;
}

}  // namespace pzl::lsp
