// The words that stand in cells. Each is one token to the reader of drawings, and no two are alike.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "show/draw/draw.hpp"

namespace pzl {

inline constexpr std::string_view kOpenLabel = "?";
inline constexpr std::string_view kBareLabel = ".";

// Printable, and in quotes if it holds a space or would be taken for part of the drawing.
std::string label_for(std::string_view text, bool outlined);

// The same for a string after `name =` or in a list.
std::string list_entry_for(std::string_view text);

// What stands on either side of a label that is marked or cited.
inline std::array<std::string_view, 2> brackets_for(Stress stress, bool ascii) {
  if (stress == Stress::Marked) return {"[", "]"};
  return {ascii ? "`" : "‹", ascii ? "`" : "›"};
}
inline bool is_bracket(std::string_view glyph) {
  return glyph == "[" || glyph == "]" || glyph == "‹" || glyph == "›" || glyph == "`";
}

// An unknown's value as it stands after `name =`: `?` if it is open, and between stars if marked.
void append_listed_value(std::string& out, const Model& model, SlotId slot, SlotValue value,
                         Stress stress, TextStyle style);

// The values of the board.
class ValueLabels {
 public:
  ValueLabels(const Model& model, bool outlined);

  std::string label(SlotValue value) const;
  std::uint32_t width(SlotValue value, const std::string& label) const;
  std::uint32_t widest() const { return widest_; }
  // The value's own text. Any number passes on a board of numbers.
  std::optional<std::string> meaning(const std::string& label) const;

 private:
  const Model* model_;
  std::vector<std::string> labels_;  // Empty for numbers.
  std::vector<std::uint32_t> widths_;
  std::unordered_map<std::string, SlotValue> values_;
  std::uint32_t widest_ = 1;
};

// A sign for each flavour, unless the shape of a cell tells all there is.
class FlavourSigns {
 public:
  FlavourSigns(const Model& model, std::size_t told_by_shape);

  // All signs are equally wide: 0 if there are none.
  std::uint32_t width() const { return width_; }
  std::string sign(Point cell, bool ascii) const;
  // "▲ up  ▼ down\n"; empty if there are no signs.
  std::string legend(bool ascii) const;

 private:
  std::string sign_at(std::size_t index, bool ascii) const;

  Lattice lattice_;
  std::vector<std::string> flavours_;
  std::unordered_map<std::string, std::size_t> index_;
  std::uint32_t width_ = 0;
};

}  // namespace pzl
