#include "base/unicode.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <vector>

namespace pzl {
namespace {

constexpr char32_t kByteOrderMark = 0xFEFF;
constexpr char32_t kReplacement = 0xFFFD;
// Composing sorts the accents of a letter in quadratic time, so their number is bounded.
constexpr std::size_t kMostAccents = 64;

utf8proc_category_t category_of(char32_t code) {
  return utf8proc_category(static_cast<utf8proc_int32_t>(code));
}

bool is_accent(char32_t code) {
  const utf8proc_category_t category = category_of(code);
  return category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME;
}

bool is_ascii(char byte) { return (byte & 0x80) == 0; }

void append_character(std::string& text, char32_t code) {
  utf8proc_uint8_t bytes[4];
  text.append(bytes, bytes + utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes));
}

// Collects characters as clean text, and remembers the first fault.
class CleanText {
 public:
  void add(char32_t code) {
    const bool ends_crlf = code == '\n' && previous_ == '\r';
    previous_ = code;
    if (ends_crlf || code == kByteOrderMark) return;
    if (code == 0) return fail("this is not a text file: it holds a NUL byte");
    if (code == '\r' || code == 0x85 || code == 0x2028 || code == 0x2029) code = '\n';
    accents_ = code >= 0x80 && is_accent(code) ? accents_ + 1 : 0;
    if (accents_ > kMostAccents) {
      return fail(fmt::format("a letter has more than the limit of {} accents", kMostAccents));
    }
    // No ASCII character joins the one before it.
    if (code < 0x80) compose();
    append_character(decoded_.text, code);
    if (code < 0x80) composed_ = decoded_.text.size() - 1;
  }

  void fail(std::string fault) {
    compose();
    if (decoded_.fault.empty()) {
      decoded_.fault = std::move(fault);
      decoded_.fault_at = static_cast<std::uint32_t>(decoded_.text.size());
    }
    append_character(decoded_.text, kReplacement);
    composed_ = decoded_.text.size();
  }

  DecodedText finish() {
    compose();
    if (decoded_.text.ends_with('\x1A')) decoded_.text.pop_back();  // The end mark of DOS.
    return std::move(decoded_);
  }

 private:
  void compose() {
    const auto size = static_cast<utf8proc_ssize_t>(decoded_.text.size() - composed_);
    if (size < 2) return;
    const auto* tail = reinterpret_cast<const utf8proc_uint8_t*>(&decoded_.text[composed_]);
    const auto options = static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE);
    codes_.resize(2 * size);  // No character decomposes into more than twice its bytes.
    utf8proc_ssize_t count = utf8proc_decompose(tail, size, codes_.data(), 2 * size, options);
    count = utf8proc_normalize_utf32(codes_.data(), count, options);
    decoded_.text.resize(composed_);
    for (utf8proc_ssize_t i = 0; i < count; ++i) append_character(decoded_.text, codes_[i]);
    composed_ = decoded_.text.size();
  }

  DecodedText decoded_;
  std::size_t composed_ = 0;  // The text before this offset is final.
  std::size_t accents_ = 0;
  char32_t previous_ = 0;
  std::vector<utf8proc_int32_t> codes_;
};

struct Encoding {
  std::size_t unit = 1;  // Bytes per code unit.
  bool big_endian = false;
};

// With no byte-order mark, UTF-16 shows by the zero bytes of its ASCII characters.
Encoding sniff_encoding(std::string_view bytes) {
  if (bytes.starts_with(std::string_view("\xFF\xFE\0\0", 4))) return {4, false};
  if (bytes.starts_with(std::string_view("\0\0\xFE\xFF", 4))) return {4, true};
  if (bytes.starts_with("\xFF\xFE")) return {2, false};
  if (bytes.starts_with("\xFE\xFF")) return {2, true};
  const std::string_view sample = bytes.substr(0, 4096);
  std::size_t zeros[2] = {0, 0};
  for (std::size_t at = 0; at < sample.size(); ++at) zeros[at % 2] += sample[at] == 0 ? 1 : 0;
  const auto [fewer, more] = std::minmax(zeros[0], zeros[1]);
  if (more * 8 > sample.size() && fewer * 4 < more) return {2, zeros[0] > zeros[1]};
  return {};
}

void read_utf8(std::string_view bytes, CleanText& text) {
  for (std::size_t at = 0; at < bytes.size();) {
    const Character next = character_at(bytes, at);
    if (next.valid) {
      text.add(next.code);
    } else {
      text.fail(fmt::format("the byte 0x{:02X} is not UTF-8: save the file with the UTF-8 encoding",
                            static_cast<unsigned char>(bytes[at])));
    }
    at += next.size;
  }
}

void read_wide(std::string_view bytes, Encoding encoding, CleanText& text) {
  const auto unit_at = [&](std::size_t at) {
    char32_t code = 0;
    for (std::size_t i = 0; i < encoding.unit; ++i) {
      const std::size_t byte = encoding.big_endian ? i : encoding.unit - 1 - i;
      code = code << 8 | static_cast<unsigned char>(bytes[at + byte]);
    }
    return code;
  };
  const std::string name = fmt::format("UTF-{}", encoding.unit * 8);
  std::size_t at = 0;
  for (; at + encoding.unit <= bytes.size(); at += encoding.unit) {
    char32_t code = unit_at(at);
    if (code >> 10 == 0x36 && at + 2 * encoding.unit <= bytes.size() &&
        unit_at(at + encoding.unit) >> 10 == 0x37) {
      at += encoding.unit;
      code = 0x10000 + ((code & 0x3FF) << 10 | (unit_at(at) & 0x3FF));
    }
    if (utf8proc_codepoint_valid(static_cast<utf8proc_int32_t>(code))) {
      text.add(code);
    } else {
      text.fail("this " + name + " text holds a damaged character");
    }
  }
  if (at != bytes.size()) text.fail("this " + name + " text is cut off inside a character");
}

// Characters that move the cursor or reorder what follows.
bool is_control(char32_t code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069);
}

}  // namespace

Character character_at(std::string_view text, std::size_t at) {
  if (is_ascii(text[at])) return {static_cast<char32_t>(text[at]), 1, true};
  utf8proc_int32_t code = 0;
  const utf8proc_ssize_t size =
      utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(&text[at]),
                       static_cast<utf8proc_ssize_t>(text.size() - at), &code);
  if (size < 0) return {kReplacement, 1, false};
  return {static_cast<char32_t>(code), static_cast<std::size_t>(size), true};
}

std::size_t glyph_size(std::string_view text, std::size_t at) {
  if (at + 1 == text.size() || (is_ascii(text[at]) && is_ascii(text[at + 1]))) return 1;
  Character last = character_at(text, at);
  std::size_t end = at + last.size;
  utf8proc_int32_t state = 0;
  while (end < text.size()) {
    const Character next = character_at(text, end);
    if (utf8proc_grapheme_break_stateful(static_cast<utf8proc_int32_t>(last.code),
                                         static_cast<utf8proc_int32_t>(next.code), &state)) {
      break;
    }
    end += next.size;
    last = next;
  }
  return end - at;
}

bool is_space(char32_t code) {
  if (code < 0x80) return code == ' ' || code == '\t' || code == '\f' || code == '\v';
  return category_of(code) == UTF8PROC_CATEGORY_ZS;
}

bool is_invisible(char32_t code) {
  return code == 0xAD || code == 0x200B || code == 0x200E || code == 0x200F || code == 0x2060;
}

std::string with_plain_spaces(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  for (std::size_t at = 0; at < text.size();) {
    const Character next = character_at(text, at);
    if (next.size > 1 && is_space(next.code)) {
      plain += ' ';
    } else if (!is_invisible(next.code)) {
      plain += text.substr(at, next.size);
    }
    at += next.size;
  }
  return plain;
}

bool starts_name(char32_t code) {
  if (code < 0x80) return code == '_' || ((code | 0x20) >= 'a' && (code | 0x20) <= 'z');
  const utf8proc_category_t category = category_of(code);
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
}

bool continues_name(char32_t code) {
  if (code < 0x80) return starts_name(code) || (code >= '0' && code <= '9');
  return starts_name(code) || is_accent(code) || category_of(code) == UTF8PROC_CATEGORY_ND;
}

DecodedText decode_text(std::string_view bytes) {
  const auto is_plain = [](char byte) {
    return is_ascii(byte) && byte != 0 && byte != '\r' && byte != '\x1A';
  };
  if (std::ranges::all_of(bytes, is_plain)) return {std::string(bytes)};
  CleanText text;
  const Encoding encoding = sniff_encoding(bytes);
  if (encoding.unit == 1) {
    read_utf8(bytes, text);
  } else {
    read_wide(bytes, encoding, text);
  }
  return text.finish();
}

std::string printable(std::string_view text) {
  std::string shown;
  for (std::size_t at = 0; at < text.size();) {
    const Character next = character_at(text, at);
    if (!next.valid) {
      shown += fmt::format("\\x{:02X}", static_cast<unsigned char>(text[at]));
    } else if (next.code == '\n' || next.code == '\t') {
      shown += next.code == '\n' ? "\\n" : "\\t";
    } else if (is_control(next.code)) {
      shown += fmt::format("<U+{:04X}>", static_cast<std::uint32_t>(next.code));
    } else {
      shown += text.substr(at, next.size);
    }
    at += next.size;
  }
  return shown;
}

std::size_t display_width(std::string_view text) {
  constexpr std::string_view kEmojiStyle = "\uFE0F";
  std::size_t width = 0;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view glyph = text.substr(at, glyph_size(text, at));
    const auto first = static_cast<utf8proc_int32_t>(character_at(text, at).code);
    const bool flag = first >= 0x1F1E6 && first <= 0x1F1FF;
    width +=
        flag || glyph.find(kEmojiStyle) != std::string_view::npos ? 2 : utf8proc_charwidth(first);
    at += glyph.size();
  }
  return width;
}

}  // namespace pzl
