// What stands in one place of a diagram: a value, with any clues laid over it.
#pragma once

#include <map>
#include <unordered_map>

#include "engine/model/drawing.hpp"
#include "show/draw/diagram/glyphs.hpp"
#include "show/draw/labels.hpp"

namespace pzl::diagram {

struct Face {
  enum class Ring : std::uint8_t { None, Circle, Disc };
  // From `draw CELLS as shaded`, `draw value V as shaded` and `as block`.
  enum class Fill : std::uint8_t { None, Grey, Black, Block };

  std::string text;        // Printable.
  std::string ascii_text;  // Empty if it is the same.
  Ring ring = Ring::None;
  Fill fill = Fill::None;
  bool is_clue = false;

  // Lays the mark over it.
  void add(const Drawing::Mark& mark);

  bool has_body() const { return !text.empty() || ring != Ring::None; }
  bool empty() const { return !has_body() && fill == Fill::None; }
  // The text in its ring.
  std::string body(bool ascii) const;
  std::string_view fill_glyph(bool ascii) const;
  // The columns that it needs in either style, with its fill.
  std::int64_t width() const;
  // The `key_of` what is drawn.
  std::string key(bool ascii) const;
};

// Whether the mark takes the place of a value's text.
bool has_text(const Drawing::Mark& mark);

// What is left to compare when blanks, brackets and the width of a fill do not count.
std::string key_of(std::string_view drawn);
// The text within any fill and ring.
std::string_view core_of(std::string_view drawn);
bool is_all_lines(std::string_view drawn);

// The faces of the board's values. No two have the same key, whatever the `draw value` lines say.
class ValueFaces {
 public:
  // If lines may show through a blank face, no other face looks like one.
  ValueFaces(const Model& model, bool over_lines);

  // "?" for kOpen.
  Face face(SlotValue value) const;
  // The value with this key in either style, or else this label. kOpen if there is none.
  SlotValue find(std::string_view drawn) const;

  bool has_look(SlotValue value) const;
  // Every value that has a look, and up to two of the others: one of them is the widest.
  const std::vector<SlotValue>& samples() const { return samples_; }
  // The value that is drawn as nothing; kOpen if there is none.
  SlotValue blank() const { return blank_; }
  bool is_over_lines() const { return over_lines_; }

 private:
  Face look_of(const Drawing::Value& value) const;
  bool is_taken(const Face& face) const;
  void keep(SlotValue value, Face face);

  const Model& model_;
  ValueLabels labels_;
  bool over_lines_;
  std::map<SlotValue, Face> faces_;  // All but the numbers that have no look.
  std::unordered_map<std::string, SlotValue> by_key_;
  std::vector<SlotValue> samples_;
  SlotValue blank_ = kOpen;
};

}  // namespace pzl::diagram
