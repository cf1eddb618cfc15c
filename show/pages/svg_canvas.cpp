#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "show/pages/markup.hpp"
#include "show/pages/svg.hpp"

namespace pzl {
namespace {

std::string paint_of(const PageElement& element) {
  const bool is_filled = !element.fill.hex.empty();
  std::string paint = fmt::format(R"(fill="{}")", is_filled ? element.fill.hex : "none");
  if (!element.stroke.hex.empty()) paint += fmt::format(R"( stroke="{}")", element.stroke.hex);
  if (element.width > 0) paint += fmt::format(R"( stroke-width="{}")", svg_pixels(element.width));
  if (element.dashed) paint += fmt::format(R"( stroke-dasharray="{}")", kSvgDashes);
  if (element.form == PageElement::Form::Lines || element.opacity < 1)
    paint += fmt::format(R"( opacity="{}")", element.opacity);
  return paint;
}

}  // namespace

double svg_pixels(double units) {
  constexpr double kPixelsPerUnit = 40;
  return std::round(units * kPixelsPerUnit * 10) / 10 + 0.0;  // Adding zero mends a negative zero.
}

std::string svg_path(const PageElement& element, Vec origin) {
  const auto place = [&](Vec point) {
    return fmt::format("{},{}", svg_pixels(origin.x + point.x), svg_pixels(origin.y + point.y));
  };
  if (element.form == PageElement::Form::Circle) {
    const Vec centre = element.points[0], reach{element.size, 0};
    return fmt::format("M{0}A{2},{2} 0 0 0 {1}A{2},{2} 0 0 0 {0}z", place(centre - reach),
                       place(centre + reach), svg_pixels(element.size));
  }
  const bool is_area = element.form == PageElement::Form::Area;
  std::string path;
  for (std::size_t i = 0; i < element.points.size(); ++i)
    path += ((is_area ? i : i % 2) == 0 ? 'M' : 'L') + place(element.points[i]);
  return is_area ? path + 'z' : path;
}

void SvgCanvas::draw(const PageElement& element) {
  using Form = PageElement::Form;
  if (element.points.empty()) return;
  const Vec at = origin_ + element.points[0];
  if (element.form == Form::Circle) {
    body_ += fmt::format("<circle cx=\"{}\" cy=\"{}\" r=\"{}\" {}/>\n", svg_pixels(at.x),
                         svg_pixels(at.y), svg_pixels(element.size), paint_of(element));
  } else if (element.form == Form::Area || element.form == Form::Lines) {
    body_ += fmt::format("<path d=\"{}\" {}/>\n", svg_path(element, origin_), paint_of(element));
  } else if (!element.words.empty()) {
    const bool spaced = element.words.find("  ") != element.words.npos;
    body_ +=
        fmt::format("<text x=\"{}\" y=\"{}\" font-size=\"{}\" fill=\"{}\"{}{}{}>{}</text>\n",
                    svg_pixels(at.x), svg_pixels(at.y), svg_pixels(element.size), element.fill.hex,
                    element.form == Form::Centred ? R"( text-anchor="middle")" : "",
                    element.bold ? R"( font-weight="bold")" : "",
                    spaced ? R"( xml:space="preserve")" : "", markup_text(element.words));
  }
}

void SvgCanvas::draw(const PageElements& elements) {
  const auto pen = [](const PageElement& e) {
    return std::tie(e.form, e.stroke, e.width, e.opacity, e.dashed);
  };
  for (auto next = elements.begin(); next != elements.end();) {
    PageElement joined = *next++;
    while (joined.form == PageElement::Form::Lines && next != elements.end() &&
           pen(*next) == pen(joined)) {
      joined.points.insert(joined.points.end(), next->points.begin(), next->points.end());
      ++next;
    }
    draw(joined);
  }
}

Vec SvgCanvas::draw_title(std::string_view title) {
  PageElement text = PageElement::text({kSvgMargin, kSvgMargin + 0.4}, title, kSvgTitleSize, kInk);
  text.bold = true;
  draw(text);
  return {kSvgMargin, kSvgMargin + 0.9};
}

std::string SvgCanvas::finish(Vec size, std::string_view title,
                              std::string_view description) const {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
      R"(role="img" font-family="Helvetica, Arial, sans-serif" stroke-linecap="round" )"
      R"(stroke-linejoin="round">
<title>{2}</title>
<desc>{3}</desc>
<rect width="{0}" height="{1}" rx="10" fill="{4}"/>
{5}</svg>
)",
      svg_pixels(size.x), svg_pixels(size.y), markup_text(title), markup_text(description),
      kPaper.hex, body_);
}

}  // namespace pzl
