#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/lists.hpp"
#include "engine/model/names.hpp"
#include "engine/model/visible.hpp"
#include "show/pages/svg.hpp"

namespace pzl {
namespace {

constexpr std::string_view kPlainCell = "#ffffff", kGivenCell = "#e4e8ef";

void draw_balls(SvgCanvas& canvas, const Model& model, const Scene& scene,
                const std::vector<CellPaint>& cells) {
  std::vector<Vec> rods;
  for (const Scene::Seam& seam : scene.seams) {
    const std::uint32_t group = cells[seam.a].group;
    if (has_visible_pieces(model) && group != kBare && group == cells[seam.b].group) {
      rods.insert(rods.end(), {seam.from, seam.to});
    }
  }
  canvas.lines(rods, 0.3, kInk);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    canvas.circle(scene.tiles[i].centre, 0.84 * kBallRadius, cells[i].fill, true);
  }
}

void draw_tiles(SvgCanvas& canvas, const Scene& scene, const std::vector<CellPaint>& cells) {
  for (std::size_t i = 0; i < cells.size(); ++i) {
    canvas.polygon(scene.tiles[i].outline, cells[i].fill, false);
  }
  std::vector<Vec> thin, thick;
  for (const Scene::Seam& seam : scene.seams) {
    const bool inner = seam.b != kNoSpot && cells[seam.a].group == cells[seam.b].group;
    std::vector<Vec>& ends = inner ? thin : thick;
    ends.insert(ends.end(), {seam.from, seam.to});
  }
  canvas.lines(thin, 0.025, kInk, 0.25);
  canvas.lines(thick, 0.07, kInk);
}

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
  SolidFigure(const Model& model, const Scene& scene, const std::vector<CellPaint>& cells)
      : scene_(scene), cells_(cells), glued_(has_visible_pieces(model)) {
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
    if (scene_.balls) canvas.circle(on_page(cell, {}), kBallRadius * scale_, paint.fill, true);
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
      canvas.polygon(corners, lit(paint.fill, normal), true);
      if (normal.z > squarest) label_at = mean_of(face.corners);
      squarest = std::max(squarest, normal.z);
    }
    if (label_at)
      canvas.label(on_page(cell, *label_at), paint.label, {0.45 * scale_}, 0.7 * scale_);
  }

  const Scene& scene_;
  const std::vector<CellPaint>& cells_;
  bool glued_;
  std::map<std::size_t, Vec> pulls_;
  double scale_ = 1;
  Vec shift_;
};

}  // namespace

std::vector<CellPaint> paint_cells(const Model& model, const Scene& scene,
                                   const Assignment& solution) {
  std::vector<CellPaint> cells(scene.tiles.size());
  CopyLabels copies(model, scene.pieces);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    CellPaint& cell = cells[i];
    cell.fill = scene.tiles[i].given ? kGivenCell : kPlainCell;
    cell.group =
        has_visible_pieces(model) ? solution[model.cover_slot(CellId(i))] : scene.tiles[i].region;
    if (has_visible_values(model) && solution[i] != kOpen)
      cell.label = slot_value_name(model, SlotId(i), solution[i]);
    if (scene.shaded && solution[i] == 1) cell.fill = kPalette[0];
    if (!has_visible_pieces(model) || cell.group >= kOpen) continue;
    const PlacementId placement(cell.group);
    cell.fill = kPalette[colour_index(model, placement) % kPalette.size()];
    (has_visible_values(model) ? cell.note : cell.label) = copies.of(placement);
  }
  return cells;
}

void draw_flat(SvgCanvas& canvas, const Model& model, const Scene& scene,
               const std::vector<CellPaint>& cells) {
  for (const Scene::Caption& caption : scene.captions) {
    canvas.text(caption.at, caption.text, {0.34, kFaintInk});
  }
  for (const Vec at : scene.dots) canvas.circle(at, 0.04, kFaintInk, false);
  scene.balls ? draw_balls(canvas, model, scene, cells) : draw_tiles(canvas, scene, cells);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Scene::Tile& tile = scene.tiles[i];
    const std::string note = cells[i].note + tile.sign;
    const Vec lift{0, note.empty() ? 0 : 0.11};
    canvas.label(tile.centre - lift, cells[i].label, {note.empty() ? 0.46 : 0.4, kInk, tile.given},
                 0.76);
    canvas.label(tile.centre + lift * 2, note, {0.22}, 0.6);
  }
}

void draw_solid(SvgCanvas& canvas, const Model& model, const Scene& scene,
                const std::vector<CellPaint>& cells, double side) {
  SolidFigure(model, scene, cells).draw(canvas, side);
}

}  // namespace pzl
