#include <utility>

#include "base/wording.hpp"
#include "engine/model/grid.hpp"
#include "engine/model/names.hpp"
#include "engine/model/visible.hpp"
#include "show/pages/svg.hpp"

namespace pzl {

void SvgParagraph::add(const std::string& phrase, std::string_view gap) {
  const bool fits =
      !lines_.empty() &&
      page_text_width(lines_.back(), kFontSize) + page_text_width(phrase, kFontSize) < width_;
  if (fits) {
    lines_.back().append(gap).append(phrase);
  } else {
    lines_.push_back(phrase);
  }
}

void SvgParagraph::add_line(std::string_view text) {
  for (bool is_first = true; is_first || !text.empty(); is_first = false) {
    const std::size_t comma = text.find(", ");
    const std::string phrase(text.substr(0, comma == text.npos ? comma : comma + 1));
    is_first ? lines_.push_back(phrase) : add(phrase, " ");
    text.remove_prefix(std::min(text.size(), phrase.size() + 1));
  }
}

void SvgParagraph::add_variables(const Model& model, const Assignment& solution) {
  for (const Variable& variable : model.variables) {
    if (!is_visible(model, variable)) continue;
    // A line may break after any comma.
    std::string phrases = variable.name + " = ";
    append_grid(phrases, grid_of(variable), ",\n", [&](SlotId slot) {
      phrases += solution[slot] == kOpen ? "?" : slot_value_name(model, slot, solution[slot]);
    });
    const char* gap = "    ";
    for (const std::string_view phrase : split(phrases, '\n'))
      add(std::string(phrase), std::exchange(gap, " "));
  }
}

Vec SvgParagraph::size() const {
  Vec size{0, kSvgLineHeight * static_cast<double>(lines_.size())};
  for (const std::string& line : lines_)
    size.x = std::max(size.x, page_text_width(line, kFontSize));
  return size;
}

void SvgParagraph::draw(SvgCanvas& canvas, Vec at, double font_size, PageColour colour) const {
  for (const std::string& line : lines_)
    canvas.draw(PageElement::text(at = at + Vec{0, kSvgLineHeight}, line, font_size, colour));
}

}  // namespace pzl
