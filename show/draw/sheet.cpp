// Fills a sheet in. This runs once per solution, so it only appends to one string.
#include "show/draw/sheet.hpp"

#include "show/draw/labels.hpp"

namespace pzl {
namespace {

// Light tints of the 256-colour cube, under black text. Neighbours in the list differ in lightness
// as well as in hue.
constexpr std::array<std::string_view, 14> kTints{"215", "117", "79",  "228", "175", "111", "209",
                                                  "194", "141", "143", "224", "73",  "250", "178"};

// Both by Glyph.
constexpr std::array<std::string_view, 5> kWalls{" ", "─", "│", "╱", "╲"};
constexpr std::array<std::string_view, 5> kAsciiWalls{" ", "-", "|", "/", "\\"};

// By the walls that meet: 1 up, 2 right, 4 down, 8 left.
constexpr std::array<std::string_view, 16> kBoxCorners{" ", "│", "─", "└", "│", "│", "┌", "├",
                                                       "─", "┘", "─", "┴", "┐", "┤", "┬", "┼"};

class SheetWriter {
 public:
  SheetWriter(const Sheet& sheet, std::span<const Content> contents, TextStyle style,
              std::string& out)
      : sheet_(sheet), contents_(contents), style_(style), out_(out) {}

  void write() {
    for (const Stroke& stroke : sheet_.strokes) {
      while (row_ < stroke.row) end_line();
      blank(stroke.column - column_, kNoSpot);
      column_ = stroke.column + stroke.width;
      write(stroke);
    }
    if (!sheet_.strokes.empty()) end_line();
  }

 private:
  void write(const Stroke& stroke) {
    switch (stroke.kind) {
      case Stroke::Kind::Label:
        return label(stroke);
      case Stroke::Kind::Fill:
        return blank(stroke.width, stroke.spot);
      case Stroke::Kind::Wall:
        if (!parted(stroke.spot, stroke.other)) return blank(stroke.width, stroke.spot);
        return wall(stroke.glyph, stroke.width);
      case Stroke::Kind::Link:
        if (parted(stroke.spot, stroke.other) || contents_[stroke.spot].group >= kOpen) {
          return blank(1, kNoSpot);
        }
        return wall(stroke.glyph, 1);
      case Stroke::Kind::Corner:
        return corner(stroke);
      case Stroke::Kind::Dot:
        return dot(stroke);
      case Stroke::Kind::Divider:
        return text("|", kNoSpot);
      case Stroke::Kind::Caption:
        return text(sheet_.captions[stroke.other], kNoSpot);
    }
  }

  bool parted(std::uint32_t a, std::uint32_t b) const {
    return a == kNoSpot || b == kNoSpot ? a != b : contents_[a].group != contents_[b].group;
  }

  // Pictures are aligned right, as columns of numbers are.
  std::uint32_t lead(std::uint32_t room) const {
    return sheet_.form == Sheet::Form::Picture ? room : room / 2;
  }

  void label(const Stroke& stroke) {
    const Content& content = contents_[stroke.spot];
    const bool ball = sheet_.form == Sheet::Form::Balls;
    const std::uint32_t frame = content.is_framed() || ball ? 0 : sheet_.padded;
    const std::uint32_t room = stroke.width - content.width - (sheet_.padded ? 2 : 0);
    blank(lead(room) + frame, stroke.spot);
    const bool is_marked = content.stress == Stress::Marked;
    const auto [opening, closing] = brackets_for(content.stress, style_.ascii);
    if (content.is_framed()) {
      text(!style_.colour ? "" : is_marked ? "\x1b[1;7m" : "\x1b[4m", stroke.spot);
      out_ += opening;
    } else if (ball) {
      text("(", stroke.spot);
    }
    text(content.text, stroke.spot);
    if (content.is_framed()) {
      out_.append(closing).append(!style_.colour ? "" : is_marked ? "\x1b[22;27m" : "\x1b[24m");
    } else if (ball) {
      out_ += ')';
    }
    blank(room - lead(room) + frame, stroke.spot);
  }

  void dot(const Stroke& stroke) {
    const std::uint32_t before = lead(stroke.width - (sheet_.padded ? 3 : 1)) + sheet_.padded;
    blank(before, kNoSpot);
    text(style_.colour ? "\x1b[2m" : "", kNoSpot);
    out_ += style_.ascii || sheet_.form == Sheet::Form::Picture ? "." : "·";
    if (style_.colour) out_ += "\x1b[22m";
    blank(stroke.width - before - 1, kNoSpot);
  }

  void wall(Glyph glyph, std::uint32_t width) {
    const std::string_view one = (style_.ascii ? kAsciiWalls : kWalls)[static_cast<int>(glyph)];
    text(one, kNoSpot);
    while (--width > 0) out_ += one;
  }

  void corner(const Stroke& stroke) {
    const bool boxes = sheet_.form == Sheet::Form::Squares;
    const std::size_t count = boxes ? 4 : 6;
    const auto& around = sheet_.corners[stroke.other];
    unsigned walls = 0;
    for (std::size_t i = 0; i < count; ++i) {
      if (parted(around[i], around[i + 1 == count ? 0 : i + 1])) walls |= 1U << i;
    }
    if (walls == 0) return blank(1, stroke.spot);
    if (walls == (boxes ? 0b1010U : 0b100100U)) return wall(Glyph::Level, 1);
    if (boxes && walls == 0b0101) return wall(Glyph::Upright, 1);
    if (!boxes && walls == 0b010010) return wall(Glyph::Rising, 1);
    if (!boxes && walls == 0b001001) return wall(Glyph::Falling, 1);
    text(style_.ascii ? "+" : boxes ? kBoxCorners[walls] : "•", kNoSpot);
  }

  std::uint32_t colour_of(std::uint32_t spot) const {
    return style_.colour && spot != kNoSpot ? contents_[spot].colour : Content::kNoColour;
  }

  // Plain blanks wait, so that no line ends in spaces.
  void blank(std::uint32_t width, std::uint32_t spot) {
    if (width > 0 && colour_of(spot) != Content::kNoColour) {
      text("", spot);
      out_.append(width, ' ');
    } else {
      waiting_ += width;
    }
  }

  void text(std::string_view shown, std::uint32_t spot) {
    if (waiting_ > 0) {
      paint(Content::kNoColour);
      out_.append(waiting_, ' ');
      waiting_ = 0;
    }
    paint(colour_of(spot));
    out_ += shown;
  }

  void paint(std::uint32_t colour) {
    if (colour == colour_) return;
    colour_ = colour;
    out_ += colour == Content::kNoColour ? "\x1b[0m" : tint_code(colour);
  }

  void end_line() {
    paint(Content::kNoColour);
    out_ += '\n';
    ++row_;
    column_ = waiting_ = 0;
  }

  const Sheet& sheet_;
  std::span<const Content> contents_;
  TextStyle style_;
  std::string& out_;
  std::uint32_t row_ = 0, column_ = 0, waiting_ = 0;
  std::uint32_t colour_ = Content::kNoColour;
};

}  // namespace

std::string tint_code(std::uint32_t colour) {
  return std::string("\x1b[38;5;16;48;5;").append(kTints[colour % kTints.size()]) + 'm';
}

void Sheet::write(std::span<const Content> contents, TextStyle style, std::string& out) const {
  out.reserve(out.size() + 6 * strokes.size());
  SheetWriter(*this, contents, style, out).write();
}

}  // namespace pzl
