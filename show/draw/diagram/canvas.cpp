#include "show/draw/diagram/canvas.hpp"

namespace pzl::diagram {

void Canvas::put_text(Point first, std::string text, Ink ink) {
  for (const std::string_view glyph : columns_of(texts_.emplace_back(std::move(text)))) {
    put(first, glyph, ink);
    ++first.x;
  }
}

void Canvas::tint(Point first, std::int64_t width, std::uint32_t colour) {
  for (; width > 0; --width, ++first.x) characters_[first].tint = colour;
}

void Canvas::write(std::span<const std::int64_t> rows, std::int64_t first_column, bool colour,
                   std::string& out) const {
  constexpr std::string_view kInkCodes[] = {"",           "\x1b[2m", "\x1b[1m",
                                            "\x1b[1;36m", "\x1b[4m", "\x1b[1;7m"};
  constexpr std::string_view kReset = "\x1b[0m";
  // A bracket may stick out.
  for (const std::int64_t y : rows) {
    if (first_column > 0 && glyph({first_column - 1, y}) != " ") --first_column;
  }
  for (const std::int64_t y : rows) {
    std::int64_t end = characters_.width();
    while (end > 0 && glyph({end - 1, y}) == " ") --end;
    Character last;
    const auto is_coloured = [&] {
      return last.ink != Ink::Plain || last.tint != Content::kNoColour;
    };
    for (std::int64_t x = first_column; x < end; ++x) {
      const Character& next = characters_[{x, y}];
      if (colour && (next.ink != last.ink || next.tint != last.tint)) {
        if (is_coloured()) out += kReset;
        if (next.tint != Content::kNoColour) out += tint_code(next.tint);
        out += kInkCodes[static_cast<int>(next.ink)];
        last = next;
      }
      out += next.glyph;
    }
    if (is_coloured()) out += kReset;
    out += '\n';
  }
}

}  // namespace pzl::diagram
