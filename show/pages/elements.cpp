#include "show/pages/elements.hpp"

#include <utility>

#include "base/unicode.hpp"

namespace pzl {

double page_text_width(std::string_view text, double font_size) {
  return 0.64 * font_size * static_cast<double>(display_width(printable(text)));
}

PageElement PageElement::area(Layer layer, Polygon corners, PageColour fill, PageColour edge) {
  return {layer, Form::Area, std::move(corners), 0, fill, edge};
}

PageElement PageElement::circle(Layer layer, Vec centre, double radius, PageColour fill,
                                PageColour edge, double width) {
  return {layer, Form::Circle, {centre}, radius, fill, edge, width};
}

PageElement PageElement::lines(Layer layer, Polygon ends, double width, PageColour colour) {
  return {layer, Form::Lines, std::move(ends), 0, {}, colour, width};
}

PageElement PageElement::text(Vec start, std::string_view words, double size, PageColour colour) {
  PageElement element{Layer::Label, Form::Text, {start}, size, colour};
  element.words = words;
  return element;
}

PageElement PageElement::label(Vec centre, std::string_view words, double size, double room,
                               PageColour colour, bool bold) {
  size *= room / std::max(room, page_text_width(words, size));
  PageElement element = text(centre + Vec{0, 0.36 * size}, words, size, colour);
  element.form = Form::Centred;
  element.bold = bold;
  return element;
}

}  // namespace pzl
