// A rectangle of characters, in which what is put later lies over what was there.
#pragma once

#include <deque>
#include <span>

#include "show/draw/diagram/glyphs.hpp"

namespace pzl::diagram {

enum class Ink : std::uint8_t { Plain, Faint, Clue, Link, Cited, Marked };

// A value for each character of a canvas.
template <class Entry>
class Raster {
 public:
  explicit Raster(Point size = {}, Entry entry = {})
      : width_(size.x), entries_(size.x * size.y, entry) {}

  Entry& operator[](Point at) { return entries_[at.y * width_ + at.x]; }
  const Entry& operator[](Point at) const { return entries_[at.y * width_ + at.x]; }
  std::int64_t width() const { return width_; }

 private:
  std::int64_t width_;
  std::vector<Entry> entries_;
};

class Canvas {
 public:
  explicit Canvas(Point size = {}) : characters_(size) {}

  std::string_view glyph(Point at) const { return characters_[at].glyph; }
  Ink ink(Point at) const { return characters_[at].ink; }

  // The glyph must outlive the canvas.
  void put(Point at, std::string_view glyph, Ink ink = Ink::Plain) {
    characters_[at].glyph = glyph;
    characters_[at].ink = ink;
  }
  void put_text(Point first, std::string text, Ink ink);
  void tint(Point first, std::int64_t width, std::uint32_t colour);

  // These rows, without the blanks that end them or that lie left of `first_column`.
  void write(std::span<const std::int64_t> rows, std::int64_t first_column, bool colour,
             std::string& out) const;

 private:
  struct Character {
    std::string_view glyph = " ";
    Ink ink = Ink::Plain;
    std::uint32_t tint = Content::kNoColour;
  };

  Raster<Character> characters_;
  std::deque<std::string> texts_;
};

}  // namespace pzl::diagram
