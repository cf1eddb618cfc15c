// What a page's scripts know of the puzzle. board.js describes the data.
#pragma once

#include <map>
#include <optional>

#include "base/unicode.hpp"
#include "dsl/formats/formats.hpp"
#include "show/pages/element_table.hpp"

namespace pzl {

// -1 for none.
inline std::string json_index(std::uint32_t index) {
  return index == UINT32_MAX ? "-1" : json_number(index);
}

inline std::string json_shown(std::string_view text) { return json_string(printable(text)); }

// Gives short codes to the values and placements that a page shows, and to no others.
class PuzzleData {
 public:
  PuzzleData(const Model& model, Format format);

  const Scene& scene() const { return scene_; }
  // Null if the page paints the board itself.
  ElementTable* elements() { return elements_ ? &*elements_ : nullptr; }

  std::int64_t code(SlotId slot, SlotValue value);
  // After the last code.
  std::string str() const;

 private:
  const Model& model_;
  Format format_;
  Scene scene_;
  std::optional<ElementTable> elements_;
  std::map<std::pair<std::uint32_t, SlotValue>, std::int64_t> value_codes_;
  std::map<SlotValue, std::int64_t> placement_codes_;
  std::vector<std::string> values_, placements_;  // As JSON.
};

}  // namespace pzl
