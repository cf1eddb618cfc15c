// What a flat picture is made of. The SVG writer and the pages draw these, and know no style.
#pragma once

#include <string>
#include <string_view>

#include "show/pages/cell_shapes.hpp"

namespace pzl {

struct PageColour {
  std::string_view hex;   // Empty for none.
  std::string_view role;  // If a page's dark mode changes it, its name in page.css.

  friend auto operator<=>(const PageColour&, const PageColour&) = default;
};

inline constexpr PageColour kInk{"#1c2230", "ink"}, kFaintInk{"#667085", "faint"},
    kPaper{"#ffffff", "panel"}, kGivenGround{"#e4e8ef", "given"};
// A printed puzzle is black and grey, and its answer is written in with a blue pen.
inline constexpr PageColour kPrint{"#000000", "ink"}, kRuling{"#999999", "ruling"},
    kTint{"#dddddd", "given"}, kTube{"#c4c4c4", "tube"}, kShade{"#687389", "shade"},
    kPen{"#1558b0", "accent"}, kAlert{"#c8480a", "bad"};
// A black pearl is black in the dark too.
inline constexpr PageColour kBlack{"#000000"}, kWhite{"#ffffff"};
inline constexpr PageColour kHighlight{"#ffb000"};

// About how wide raw text is.
double page_text_width(std::string_view text, double font_size);

struct PageElement {
  // From the bottom up. Within a layer the order does not matter.
  enum class Layer : std::uint8_t {
    Caption,
    Rod,
    Ground,
    Tube,
    Grid,
    Cage,
    Border,
    Link,
    Backing,
    Token,
    Label,
  };
  enum class Form : std::uint8_t {
    Area,     // Its corners.
    Circle,   // Its centre.
    Lines,    // The two ends of each in turn.
    Text,     // The start of its baseline.
    Centred,  // The middle of its baseline.
  };

  static PageElement area(Layer layer, Polygon corners, PageColour fill, PageColour edge = {});
  static PageElement circle(Layer layer, Vec centre, double radius, PageColour fill,
                            PageColour edge = {}, double width = 0);
  static PageElement lines(Layer layer, Polygon ends, double width, PageColour colour);
  static PageElement text(Vec start, std::string_view words, double size, PageColour colour);
  // Shrunk if need be to fit `room`.
  static PageElement label(Vec centre, std::string_view words, double size, double room,
                           PageColour colour, bool bold = false);

  Layer layer = Layer::Label;
  Form form = Form::Area;
  Polygon points;
  double size = 0;  // The radius, or the font's size.
  PageColour fill, stroke;
  double width = 0;  // Of the stroke; 0 is one pixel.
  double opacity = 1;
  bool dashed = false, bold = false;
  std::string words;  // Raw.

  friend auto operator<=>(const PageElement&, const PageElement&) = default;
};

using PageElements = std::vector<PageElement>;

}  // namespace pzl
