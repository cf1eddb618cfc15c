// The text of a picture, cut into marks.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/integer.hpp"
#include "engine/geometry/lattice.hpp"
#include "engine/model/source.hpp"

namespace pzl::lang {

struct PictureMark {
  std::uint32_t begin, end;  // In the picture's text.
  std::uint32_t x, y, z;
  std::uint32_t ordinal;  // How many positions come before it in its row, through all layers.

  Point at() const { return {x, y, z}; }
};

struct Picture {
  std::vector<PictureMark> marks;  // In reading order.
  std::size_t row_length = 0;      // Its positions, if it has just one row.
  Point size;                      // In positions, blank ones too.
  bool is_spreadsheet = false;
  // If it looks like layers typed one after another, how to type them; else empty.
  std::string layers_cure;
};

// Whether each `.` is listed as a mark.
enum class Blanks : std::uint8_t { Drop, Keep };

// `source` is where the text lies, if it lies in a file. Throws Fault and Refusal.
Picture scan_picture(std::string_view text, Span source, int axes, Blanks blanks = Blanks::Drop);

// The bytes [begin, end) of the text at `source`. It points nowhere if `source` does.
inline Span part_of(Span source, std::uint32_t begin, std::uint32_t end) {
  return {source.file, source.begin + begin, source.begin + end};
}

// The integer that a mark spells, if it spells one. Throws Refusal if it is too long.
std::optional<Integer> mark_number(std::string_view mark);

}  // namespace pzl::lang
