#include "show/pages/element_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "base/unicode.hpp"
#include "show/pages/svg.hpp"

namespace pzl {
namespace {

std::string css_colour(PageColour colour) {
  if (colour.hex.empty()) return "none";
  return colour.role.empty() ? std::string(colour.hex) : fmt::format("var(--{})", colour.role);
}

}  // namespace

std::string element_json(const PageElement& element) {
  using Form = PageElement::Form;
  JsonObject json;
  json.number("layer", static_cast<int>(element.layer));
  std::string style = "fill:" + css_colour(element.fill);
  if (element.form == Form::Text || element.form == Form::Centred) {
    style += fmt::format(";font-size:{}px", svg_pixels(element.size));
    if (element.bold) style += ";font-weight:bold";
    if (element.form == Form::Text) style += ";text-anchor:start";
    json.raw("x", fmt::format("{}", svg_pixels(element.points[0].x)));
    json.raw("y", fmt::format("{}", svg_pixels(element.points[0].y)));
    return json.text("text", printable(element.words)).text("style", style).str();
  }
  if (!element.stroke.hex.empty()) style += ";stroke:" + css_colour(element.stroke);
  if (element.width > 0) style += fmt::format(";stroke-width:{}", svg_pixels(element.width));
  if (element.dashed) style += fmt::format(";stroke-dasharray:{}", kSvgDashes);
  return json.text("d", svg_path(element, {})).text("style", style).str();
}

ElementTable::ElementTable(const Model& model, const Scene& scene) : painter_(model, scene) {
  fixed_ = indices_of(painter_.fixed());
  blank_ = picture(Assignment(model.slot_count(), kOpen));
}

ElementTable::Picture ElementTable::indices_of(PageElements elements) {
  Picture picture;
  for (PageElement& element : elements) {
    if (!element.points.empty())
      picture.push_back(indices_.try_emplace(std::move(element), indices_.size()).first->second);
  }
  std::ranges::sort(picture);
  picture.erase(std::unique(picture.begin(), picture.end()), picture.end());
  return picture;
}

// The fixed elements are left out, so none of them is ever switched off.
ElementTable::Picture ElementTable::picture(const Assignment& position,
                                            std::span<const SlotId> fresh) {
  Picture picture = indices_of(painter_.varying(position, fresh));
  picture.erase(picture.begin(), std::ranges::lower_bound(picture, fixed_.size()));
  return picture;
}

ElementTable::Picture ElementTable::switches(const Picture& a, const Picture& b) {
  Picture either;
  std::ranges::set_symmetric_difference(a, b, std::back_inserter(either));
  return either;
}

std::string ElementTable::json(const Picture& picture) {
  return '"' + joined(picture, json_number, " ") + '"';
}

void ElementTable::add_to(JsonObject& puzzle) const {
  std::vector<std::string> elements(indices_.size());
  for (const auto& [element, index] : indices_) elements[index] = element_json(element);
  puzzle.raw("elements", json_array(elements)).raw("blank", json(switches(fixed_, blank_)));
}

}  // namespace pzl
