#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/unicode.hpp"
#include "show/pages/markup.hpp"
#include "show/pages/svg.hpp"

namespace pzl {
namespace {

double pixels(double units) {
  constexpr double kPixelsPerUnit = 40;
  return std::round(units * kPixelsPerUnit * 10) / 10 + 0.0;  // Adding zero mends a negative zero.
}

std::string paint_of(std::string_view fill, bool edged) {
  return fmt::format(R"(fill="{}"{})", fill, edged ? fmt::format(R"( stroke="{}")", kInk) : "");
}

}  // namespace

double SvgCanvas::width_of(std::string_view text, double font_size) {
  return 0.64 * font_size * static_cast<double>(display_width(printable(text)));
}

std::string SvgCanvas::place(Vec point) const {
  return fmt::format("{},{}", pixels(origin_.x + point.x), pixels(origin_.y + point.y));
}

void SvgCanvas::polygon(const Polygon& corners, std::string_view fill, bool edged) {
  body_ += "<path d=\"";
  for (const Vec& corner : corners)
    body_ += (&corner == corners.data() ? 'M' : 'L') + place(corner);
  body_ += fmt::format("z\" {}/>\n", paint_of(fill, edged));
}

void SvgCanvas::circle(Vec centre, double radius, std::string_view fill, bool edged) {
  body_ += fmt::format("<circle cx=\"{}\" cy=\"{}\" r=\"{}\" {}/>\n", pixels(origin_.x + centre.x),
                       pixels(origin_.y + centre.y), pixels(radius), paint_of(fill, edged));
}

void SvgCanvas::lines(const std::vector<Vec>& ends, double width, std::string_view colour,
                      double opacity) {
  if (ends.empty()) return;
  body_ += "<path d=\"";
  for (std::size_t i = 0; i < ends.size(); ++i) body_ += (i % 2 == 0 ? 'M' : 'L') + place(ends[i]);
  body_ += fmt::format("\" fill=\"none\" stroke=\"{}\" stroke-width=\"{}\" opacity=\"{}\"/>\n",
                       colour, pixels(width), opacity);
}

void SvgCanvas::put_text(Vec at, std::string_view words, Font font, std::string_view anchor) {
  if (words.empty()) return;
  const bool spaced = words.find("  ") != words.npos;
  body_ += fmt::format("<text x=\"{}\" y=\"{}\" font-size=\"{}\" fill=\"{}\"{}{}{}>{}</text>\n",
                       pixels(origin_.x + at.x), pixels(origin_.y + at.y), pixels(font.size),
                       font.colour, anchor, font.bold ? R"( font-weight="bold")" : "",
                       spaced ? R"( xml:space="preserve")" : "", markup_text(words));
}

void SvgCanvas::text(Vec at, std::string_view words, Font font) { put_text(at, words, font, ""); }

void SvgCanvas::label(Vec centre, std::string_view words, Font font, double room) {
  font.size *= room / std::max(room, width_of(words, font.size));
  put_text(centre + Vec{0, 0.36 * font.size}, words, font, R"( text-anchor="middle")");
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
      pixels(size.x), pixels(size.y), markup_text(title), markup_text(description), kPaper, body_);
}

}  // namespace pzl
