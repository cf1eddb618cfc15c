// The loader counts bytes of a text that it has cleaned. An editor counts lines and UTF-16 units of
// the text as it was typed.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pzl::lsp {

struct Position {
  std::uint32_t line = 0, character = 0;

  friend auto operator<=>(const Position&, const Position&) = default;
};

class PlacedText {
 public:
  // `typed` is UTF-8.
  explicit PlacedText(std::string_view typed);

  // As decode_text gives it. Offsets count its bytes.
  const std::string& clean() const { return clean_; }

  Position position_of(std::size_t offset) const;
  // A position past the end of its line is that end. Nothing if there is no such line.
  std::optional<std::size_t> offset_of(Position position) const;
  // As JSON.
  std::string range(std::size_t begin, std::size_t end) const;

 private:
  // Each begins with `plain` bytes that are one unit each, and ends with one thing that is not.
  struct Stretch {
    std::uint32_t offset = 0, plain = 0;
    Position position;
  };

  std::string clean_;
  std::vector<Stretch> stretches_;
};

// The text of a saved file, as an editor would show it.
std::string as_shown(std::string_view bytes);

}  // namespace pzl::lsp
