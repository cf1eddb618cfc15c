// The solid view in an SVG picture.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/lists.hpp"
#include "show/pages/svg.hpp"

namespace pzl {
namespace {

// To x right, y down and z towards the eye.
Vec seen(Vec point) {
  constexpr double kTurn = 0.4, kTilt = 0.4;
  const double near = point.x * std::sin(kTurn) + point.y * std::cos(kTurn);
  return {point.x * std::cos(kTurn) - point.y * std::sin(kTurn),
          near * std::sin(kTilt) - point.z * std::cos(kTilt),
          near * std::cos(kTilt) + point.z * std::sin(kTilt)};
}

std::string lit(std::string_view colour, Vec normal) {
  const double light = 0.8 + 0.2 * dot(normal, {-0.45, -0.7, 0.55});
  const unsigned long rgb = std::stoul(std::string(colour.substr(1)), nullptr, 16);
  const auto channel = [&](int shift) {
    return std::lround(static_cast<double>(rgb >> shift & 255) * light);
  };
  return fmt::format("#{:02x}{:02x}{:02x}", channel(16), channel(8), channel(0));
}

class SolidFigure {
 public:
  SolidFigure(const Scene& scene, const std::vector<CellPaint>& cells, bool glued)
      : scene_(scene), cells_(cells), glued_(glued) {
    constexpr double kPull = 0.6, kLift = 1.4;  // Lifting more shows what lies beneath.
    std::map<std::size_t, Polygon> parts;
    for (std::size_t i = 0; i < cells.size(); ++i) parts[part(i)].push_back(scene.blocks[i].centre);
    for (const auto& [id, centres] : parts) {
      const Vec middle = mean_of(centres);
      pulls_[id] = {middle.x * kPull, middle.y * kPull, middle.z * kLift};
    }
  }

  void draw(SvgCanvas& canvas, double side) {
    auto order = indices_where(cells_.size(), [&](auto i) { return cells_[i].group != kBare; });
    std::ranges::stable_sort(order, {}, [&](std::size_t i) {
      return std::llround(1e6 * seen(scene_.blocks[i].anchor + pulls_[part(i)]).z);
    });
    fit(side);
    for (const std::size_t cell : order) draw_block(canvas, cell);
  }

 private:
  std::size_t part(std::size_t cell) const { return glued_ ? cells_[cell].group : cell; }

  Vec on_page(std::size_t cell, Vec offset) const {
    return seen(scene_.blocks[cell].centre + pulls_.at(part(cell)) + offset) * scale_ + shift_;
  }

  void fit(double side) {
    PageBox bounds;
    for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
      for (const double way : {-1.4, 1.4}) bounds.include(on_page(cell, {}) + Vec{way, way});
    }
    const Vec size = bounds.high - bounds.low;
    scale_ = std::min(1.2, side / std::max(size.x, size.y));
    shift_ = Vec{side, side} * 0.5 - (bounds.low + bounds.high) * (scale_ / 2);
  }

  // The label goes on the face that is seen most squarely.
  void draw_block(SvgCanvas& canvas, std::size_t cell) const {
    const Scene::Block& block = scene_.blocks[cell];
    const CellPaint& paint = cells_[cell];
    constexpr auto kLayer = PageElement::Layer::Ground;
    if (scene_.balls)
      canvas.draw(
          PageElement::circle(kLayer, on_page(cell, {}), kBallRadius * scale_, paint.fill, kInk));
    std::optional<Vec> label_at = scene_.balls ? std::optional(Vec{}) : std::nullopt;
    double squarest = 0.4;
    for (std::size_t i = 0; i < block.beyond.size(); ++i) {
      const Scene::Face& face = scene_.solids[block.solid][i];
      const Vec normal = seen(face.normal);
      if (normal.z <= 0 || (block.beyond[i] != kNoSpot && part(block.beyond[i]) == part(cell))) {
        continue;
      }
      Polygon corners = face.corners;
      for (Vec& corner : corners) corner = on_page(cell, corner);
      const std::string colour = lit(paint.fill.hex, normal);
      canvas.draw(PageElement::area(kLayer, corners, {colour}, kInk));
      if (normal.z > squarest) label_at = mean_of(face.corners);
      squarest = std::max(squarest, normal.z);
    }
    if (!label_at) return;
    canvas.draw(PageElement::label(on_page(cell, *label_at), paint.label, 0.45 * scale_,
                                   0.7 * scale_, kInk));
  }

  const Scene& scene_;
  const std::vector<CellPaint>& cells_;
  bool glued_;
  std::map<std::size_t, Vec> pulls_;
  double scale_ = 1;
  Vec shift_;
};

}  // namespace

void draw_solid(SvgCanvas& canvas, const Scene& scene, const std::vector<CellPaint>& cells,
                bool glued, double side) {
  SolidFigure(scene, cells, glued).draw(canvas, side);
}

}  // namespace pzl
