#include "verbs/lsp/text.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/unicode.hpp"

namespace pzl::lsp {
namespace {

std::uint32_t utf16_units(std::string_view text) {
  std::uint32_t units = 0;
  for (std::size_t at = 0; at < text.size(); at += character_at(text, at).size) {
    units += character_at(text, at).code > 0xFFFF ? 2 : 1;
  }
  return units;
}

// Some bytes of the typed text, and how many of the clean text they became.
struct Piece {
  std::size_t typed, clean;
};

// The first piece of a text that cleaning has changed.
Piece changed_piece(std::string_view typed, std::string_view clean) {
  if (typed[0] == '\0') return {1, std::string_view("\uFFFD").size()};
  std::size_t size = glyph_size(typed, 0);
  const std::string image = decode_text(typed.substr(0, size)).text;
  if (clean.starts_with(image)) return {size, image.size()};
  // An accent has reached its letter across something that was dropped. None crosses ASCII.
  while (size < typed.size() && (typed[size] & 0x80) != 0) ++size;
  return {size, decode_text(typed.substr(0, size)).text.size()};
}

}  // namespace

PlacedText::PlacedText(std::string_view typed) : clean_(decode_text(typed).text), stretches_(1) {
  std::string_view clean = clean_;
  std::size_t line_left = 0, same_left = 0;  // Bytes before the line's end; bytes known to be kept.
  for (bool is_new_line = true; !typed.empty();) {
    if (is_new_line) line_left = std::min(typed.find_first_of("\r\n"), typed.size());
    is_new_line = line_left == 0;
    const std::string_view line = typed.substr(0, line_left);
    if (!is_new_line && same_left == 0) {
      const std::string_view glyph = line.substr(0, glyph_size(line, 0));
      if (clean.starts_with(glyph)) same_left = glyph.size();
    }
    Piece piece{typed.starts_with("\r\n") ? std::size_t{2} : 1, 1};
    const bool is_same = same_left > 0;
    if (is_same) {
      piece.typed = piece.clean = character_at(line, 0).size;
      same_left -= piece.typed;
    } else if (!is_new_line) {
      piece = changed_piece(line, clean);
    }
    clean.remove_prefix(std::min(piece.clean, clean.size()));
    if (is_same && piece.typed == 1) {
      ++stretches_.back().plain;
    } else {
      Position next = stretches_.back().position;
      next.character += stretches_.back().plain + utf16_units(typed.substr(0, piece.typed));
      if (is_new_line) next = {next.line + 1, 0};
      stretches_.push_back({static_cast<std::uint32_t>(clean_.size() - clean.size()), 0, next});
    }
    typed.remove_prefix(piece.typed);
    if (!is_new_line) line_left -= piece.typed;
  }
}

Position PlacedText::position_of(std::size_t offset) const {
  const auto next = std::ranges::upper_bound(stretches_, offset, {}, &Stretch::offset);
  const Stretch& stretch = *(next - 1);
  const std::size_t into = offset - stretch.offset;
  if (into > stretch.plain && next != stretches_.end()) return next->position;
  const auto units = static_cast<std::uint32_t>(std::min<std::size_t>(into, stretch.plain));
  return {stretch.position.line, stretch.position.character + units};
}

std::optional<std::size_t> PlacedText::offset_of(Position position) const {
  const Stretch& stretch =
      *(std::ranges::upper_bound(stretches_, position, {}, &Stretch::position) - 1);
  if (stretch.position.line != position.line) return std::nullopt;
  return stretch.offset + std::min(position.character - stretch.position.character, stretch.plain);
}

std::string PlacedText::range(std::size_t begin, std::size_t end) const {
  const auto json = [&](std::size_t offset) {
    const Position at = position_of(offset);
    return JsonObject().number("line", at.line).number("character", at.character).str();
  };
  return JsonObject().raw("start", json(begin)).raw("end", json(std::max(begin, end))).str();
}

std::string as_shown(std::string_view bytes) {
  const bool is_wide = bytes.find('\0') != std::string_view::npos;
  if (is_wide) return decode_text(bytes).text;
  return std::string(bytes.substr(bytes.starts_with("\uFEFF") ? 3 : 0));
}

}  // namespace pzl::lsp
