// Text as people save it, and as terminals show it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace pzl {

struct DecodedText {
  std::string text;  // UTF-8, composed (NFC), with "\n" for every line end and no byte-order mark.
  // Set if the bytes are not text. `text` is then fit only for showing the fault, at `fault_at`.
  std::string fault;
  std::uint32_t fault_at = 0;
};

// Reads UTF-8 and UTF-16, with or without a byte-order mark.
DecodedText decode_text(std::string_view bytes);

// The text with control characters, line ends and invalid bytes made visible, safe for a terminal.
std::string printable(std::string_view text);

// How many terminal columns printable text takes.
std::size_t display_width(std::string_view text);

struct Character {
  char32_t code = 0;
  std::size_t size = 1;  // In bytes.
  bool valid = true;     // If not, it is one stray byte.
};

// The character that begins at an offset inside UTF-8 text.
Character character_at(std::string_view text, std::size_t at);

// The bytes of what a reader sees as one character: a letter with its accents, or a whole emoji.
std::size_t glyph_size(std::string_view text, std::size_t at);

// Any blank but a line end, no-break spaces included.
bool is_space(char32_t code);
// What word processors leave behind and nobody sees: zero-width spaces, soft hyphens.
bool is_invisible(char32_t code);
// The text with a plain space for each special one, and without invisible characters.
std::string with_plain_spaces(std::string_view text);
// Names are letters of any script and "_", and after the first also digits and accents.
bool starts_name(char32_t code);
bool continues_name(char32_t code);

}  // namespace pzl
