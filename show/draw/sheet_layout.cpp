// Where the strokes of each form of sheet go.
#include <algorithm>

#include "show/draw/sheet.hpp"

namespace pzl {
namespace {

using StrokeKind = Stroke::Kind;

// Places panels from left to right, and strokes relative to the latest panel.
class Typesetter {
 public:
  Typesetter(Sheet::Form form, bool padded) { sheet_ = {form, padded}; }

  void begin_panel(const std::string& caption, Point size, std::int64_t line_width) {
    constexpr std::int64_t kGap = 3;
    const auto caption_width = static_cast<std::int64_t>(caption.size());
    const std::int64_t width = std::max(size.x, caption_width);
    origin_.x = right_ == 0 ? 0 : right_ + kGap;
    if (origin_.x > 0 && origin_.x + width > line_width) {
      origin_.x = 0;
      top_ = bottom_ + 1;
    }
    origin_.y = top_ + (caption.empty() ? 0 : 1);
    right_ = origin_.x + width;
    bottom_ = std::max(bottom_, origin_.y + size.y);
    if (caption.empty()) return;
    put({0, -1}, caption_width, StrokeKind::Caption, Glyph::None, kNoSpot,
        static_cast<std::uint32_t>(sheet_.captions.size()));
    sheet_.captions.push_back(caption);
  }

  void put(Point at, std::int64_t width, StrokeKind kind, Glyph glyph = Glyph::None,
           std::uint32_t spot = kNoSpot, std::uint32_t other = kNoSpot) {
    sheet_.strokes.push_back({static_cast<std::uint32_t>(origin_.y + at.y),
                              static_cast<std::uint32_t>(origin_.x + at.x),
                              static_cast<std::uint32_t>(width), kind, glyph, spot, other});
  }

  void put_corner(Point at, const std::array<std::uint32_t, 6>& around) {
    put(at, 1, StrokeKind::Corner, Glyph::None, around[0],
        static_cast<std::uint32_t>(sheet_.corners.size()));
    sheet_.corners.push_back(around);
  }

  // A wall or corner was put by each cell that it touches, and one of them is enough.
  Sheet finish() {
    const auto place = [](const Stroke& s) { return std::pair(s.row, s.column); };
    std::ranges::stable_sort(sheet_.strokes, {}, place);
    const auto same = [&](const Stroke& a, const Stroke& b) { return place(a) == place(b); };
    sheet_.strokes.erase(std::unique(sheet_.strokes.begin(), sheet_.strokes.end(), same),
                         sheet_.strokes.end());
    return std::move(sheet_);
  }

 private:
  Sheet sheet_;
  Point origin_;
  std::int64_t top_ = 0, right_ = 0, bottom_ = 0;
};

// Draws the cells of one panel. With no spot, a cell is only a dot where its label would be.
class Stencil {
 public:
  Stencil(Typesetter& out, Sheet::Form form, const Panel& panel, std::int64_t label_width)
      : out_(out), form_(form), index_(panel), low_(panel.low) {
    const Point span = panel.high - panel.low;
    Point size;
    if (form == Sheet::Form::Hexagons) {
      step_ = (label_width + 4) / 2;
      size = {(span.x + 2) * step_ + 1, (span.y + 2) * step_ - 1};
    } else if (form == Sheet::Form::Triangles) {
      step_ = (label_width + 6) / 2;
      size = {(span.x + 2) * step_ + 1, (span.y + 1) * step_ + 1};
    } else {
      step_ = label_width + 3;
      const std::int64_t rim = form == Sheet::Form::Balls ? -1 : 1;
      size = {(span.x + 1) * step_ + rim, (span.y + 1) * 2 + rim};
    }
    constexpr std::int64_t kLineWidth = 100;
    out.begin_panel(panel.caption, size, kLineWidth);
  }

  void draw(Spot spot) {
    spot_ = spot;
    const Point at = spot.at - low_;
    switch (form_) {
      case Sheet::Form::Hexagons:
        return hexagon({at.x * step_, (at.y + 1) * step_ - 1});
      case Sheet::Form::Triangles:
        return triangle({(at.x + 1) * step_, at.y * step_});
      case Sheet::Form::Balls:
        return ball({at.x * step_, at.y * 2});
      default:
        return square({at.x * step_, at.y * 2 + 1});
    }
  }

 private:
  std::uint32_t near(std::int64_t dx, std::int64_t dy) const {
    return index_.at(spot_.at.x + dx, spot_.at.y + dy);
  }
  void wall(Point at, Glyph glyph, std::uint32_t other, std::int64_t width = 1) {
    out_.put(at, width, StrokeKind::Wall, glyph, spot_.id, other);
  }
  void fill(Point at, std::int64_t width) {
    out_.put(at, width, StrokeKind::Fill, Glyph::None, spot_.id);
  }
  // Whether there is a cell to go on with.
  bool label(Point at, std::int64_t width, Glyph left_wall, std::uint32_t left) {
    const bool is_cell = spot_.id != kNoSpot;
    out_.put(at, width, is_cell ? StrokeKind::Label : StrokeKind::Dot, left_wall, spot_.id, left);
    return is_cell;
  }

  void square(Point left) {
    if (!label(left + Point{1}, step_ - 1, Glyph::Upright, near(-1, 0))) return;
    for (const std::int64_t side : {0, 1}) {
      const std::int64_t way = 2 * side - 1;
      wall(left + Point{side * step_}, Glyph::Upright, near(way, 0));
      wall(left + Point{1, way}, Glyph::Level, near(0, way), step_ - 1);
      for (const std::int64_t x : {0, 1}) {
        out_.put_corner(left + Point{x * step_, way}, {near(x - 1, side - 1), near(x, side - 1),
                                                       near(x, side), near(x - 1, side)});
      }
    }
  }

  void hexagon(Point left) {
    if (!label(left + Point{1}, 2 * step_ - 1, Glyph::Upright, near(-2, 0))) return;
    wall(left, Glyph::Upright, near(-2, 0));
    wall(left + Point{2 * step_}, Glyph::Upright, near(2, 0));
    for (const std::int64_t way : {-1, 1}) {
      for (std::int64_t i = 1; i < step_; ++i) {
        slants(left + Point{step_, way * i}, step_ - i, way < 0, way);
        fill(left + Point{i + 1, way * i}, 2 * (step_ - i) - 1);
      }
    }
  }

  void triangle(Point top) {
    const bool up = points_up(spot_.at);
    const std::int64_t way = up ? 1 : -1;
    const Point apex = up ? top : top + Point{0, step_};
    const Glyph left = up ? Glyph::Rising : Glyph::Falling;
    if (!label(apex + Point{2 - step_, way * (step_ - 1)}, 2 * step_ - 3, left, near(-1, 0)))
      return;
    for (std::int64_t i = 1; i < step_; ++i) {
      slants(apex + Point{0, way * i}, i, up, 0);
      if (i + 1 < step_) fill(apex + Point{1 - i, way * i}, 2 * i - 1);
    }
    wall(apex + Point{1 - step_, way * step_}, Glyph::Level, near(0, way), 2 * step_ - 1);
    for (const std::int64_t x : {-1, 0, 1}) {
      const std::int64_t y = (x == 0) == up ? 0 : 1;
      out_.put_corner(top + Point{x * step_, y * step_},
                      {near(x - 1, y - 1), near(x, y - 1), near(x + 1, y - 1), near(x + 1, y),
                       near(x, y), near(x - 1, y)});
    }
  }

  // The walls on either side of `middle`, towards the cells in row `dy`.
  void slants(Point middle, std::int64_t reach, bool meet_above, std::int64_t dy) {
    wall(middle - Point{reach}, meet_above ? Glyph::Rising : Glyph::Falling, near(-1, dy));
    wall(middle + Point{reach}, meet_above ? Glyph::Falling : Glyph::Rising, near(1, dy));
  }

  void ball(Point left) {
    if (!label(left, step_ - 1, Glyph::None, kNoSpot)) return;
    for (const std::int64_t way : {-1, 1}) {
      if (near(way, 1) == kNoSpot) continue;
      out_.put(left + Point{way < 0 ? -1 : step_ - 1, 1}, 1, StrokeKind::Link,
               way < 0 ? Glyph::Rising : Glyph::Falling, spot_.id, near(way, 1));
    }
  }

  Typesetter& out_;
  Sheet::Form form_;
  SpotIndex index_;
  Point low_;
  std::int64_t step_ = 0;  // The columns from one x of the plan to the next.
  Spot spot_;
};

// A picture in a puzzle file starts at the origin, and its layers follow each other from 0.
bool frame_as_in_a_file(std::vector<Panel>& panels) {
  constexpr std::int64_t kWidestMargin = 2;
  if (!are_layers(panels)) return false;
  for (Panel& panel : panels) {
    if (panel.low.x > 0 && panel.low.x <= kWidestMargin) panel.low.x = 0;
    if (panel.low.y > 0 && panel.low.y <= kWidestMargin) panel.low.y = 0;
  }
  return panels.empty() || (panels[0].low.z == 0 && panels.back().low.z + 1 == std::ssize(panels));
}

}  // namespace

Sheet outlined_sheet(Sheet::Form form, const std::vector<PanelRun>& runs) {
  // Slanted cells grow in both directions, and panels side by side must keep their rows in step.
  const bool one_size = form == Sheet::Form::Hexagons || form == Sheet::Form::Triangles;
  std::uint32_t widest = 1;
  for (const PanelRun& run : runs) widest = std::max(widest, run.label_width);
  Typesetter out(form, true);
  for (const PanelRun& run : runs) {
    for (const Panel& panel : run.panels) {
      Stencil stencil(out, form, panel, one_size ? widest : run.label_width);
      for (const Spot& spot : panel.spots) stencil.draw(spot);
      for (const Point at : panel.shadow) stencil.draw({at});
    }
  }
  return out.finish();
}

Sheet picture_sheet(const std::vector<Point>& cells, Look look, int axes, std::uint32_t label_width,
                    bool padded) {
  constexpr std::int64_t kTallestLeaning = 200;  // The indentation grows with the square of this.
  std::vector<Panel> panels = panels_of(cells, Look{}, axes);
  const bool as_in_a_file = frame_as_in_a_file(panels);
  const std::int64_t width = label_width + (padded ? 2 : 0);
  Typesetter out(Sheet::Form::Picture, padded);
  for (const Panel& panel : panels) {
    const Point span = panel.high - panel.low;
    const bool leans = look.shape == Look::Shape::Hexagons && span.y < kTallestLeaning;
    const std::int64_t half = leans ? width / 2 + 1 : 0;
    const std::int64_t step = leans ? 2 * half : width + 1;
    // Padding must not move a panel to another line, so they are all beside or all below each
    // other.
    out.begin_panel(as_in_a_file ? "" : panel.caption,
                    {span.x * step + width + span.y * half, span.y + 1},
                    as_in_a_file ? INT64_MAX : 0);
    const SpotIndex index(panel);
    for (std::int64_t y = 0; y <= span.y; ++y) {
      if (as_in_a_file && panel.low.z > 0) out.put({-2, y}, 1, StrokeKind::Divider, Glyph::Upright);
      for (std::int64_t x = 0; x <= span.x; ++x) {
        const std::uint32_t spot = index.at(panel.low.x + x, panel.low.y + y);
        out.put({x * step + (look.lean > 0 ? y : span.y - y) * half, y}, width,
                spot == kNoSpot ? StrokeKind::Dot : StrokeKind::Label, Glyph::None, spot);
      }
    }
  }
  return out.finish();
}

}  // namespace pzl
