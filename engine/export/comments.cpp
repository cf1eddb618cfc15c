#include "engine/export/comments.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/refusal.hpp"
#include "base/unicode.hpp"
#include "engine/model/names.hpp"
#include "engine/reasons/words.hpp"

namespace pzl {

std::string comment_line(char mark, std::string_view text) {
  constexpr std::size_t kLongest = 1000;
  std::string line(text);
  std::ranges::replace_if(
      line, [](unsigned char byte) { return byte < ' ' || byte == 0x7f; }, ' ');
  return fmt::format("{} {}\n", mark, one_line(printable(line), kLongest));
}

std::string export_heading(char mark, const Model& model) {
  std::string heading =
      comment_line(mark, model.title.empty() ? "Written by pzl."
                                             : fmt::format("\"{}\", written by pzl.", model.title));
  if (model.up_to != UpTo::None) {
    heading += comment_line(mark, fmt::format("`up to {}` is ignored: every solution counts.",
                                              up_to_name(model.up_to)));
  }
  return heading;
}

std::string placement_text(const Model& model, PlacementId id) {
  std::string puts;
  bool puts_any = false;
  for (const ShapeCell& cell : model.shape_of(id)) {
    const bool has_put = cell.put != ShapeCell::kNoValue;
    puts.append(" ").append(has_put ? slot_value_name(model, SlotId(0), cell.put) : ".");
    puts_any = puts_any || has_put;
  }
  return placement_name(model, id) + (puts_any ? ", putting" + puts : "");
}

}  // namespace pzl
