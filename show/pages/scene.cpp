#include "show/pages/scene.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/mapped.hpp"
#include "engine/model/visible.hpp"
#include "show/draw/labels.hpp"

namespace pzl {
namespace {

// Measured from an even point of the frame: near, so doubles are exact enough; even, so triangles
// keep their direction.
Vec centre_in(const Panel& panel, Look look, Point plan) {
  return cell_centre(look, {plan.x - panel.low.x / 2 * 2, plan.y - panel.low.y / 2 * 2});
}

PageBox shape_tiles(Scene& scene, const Model& model, Look look, const Panel& panel) {
  PageBox bounds;
  for (const Spot& spot : panel.spots) {
    Scene::Tile& tile = scene.tiles[spot.id];
    tile.centre = centre_in(panel, look, spot.at);
    tile.outline = cell_outline(model.lattice, look, model.cells[spot.id].at);
    for (Vec& corner : tile.outline) bounds.include(corner = corner + tile.centre);
  }
  return bounds;
}

void add_sides(Scene& scene, const Panel& panel) {
  std::unordered_map<Point, std::size_t, PointHash> by_middle;
  for (const Spot& spot : panel.spots) {
    const Polygon& outline = scene.tiles[spot.id].outline;
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const Vec from = outline[i], to = outline[(i + 1) % outline.size()];
      const auto [seam, is_new] = by_middle.emplace(snapped(from + to), scene.seams.size());
      if (is_new) {
        scene.seams.push_back({from, to, spot.id});
      } else {
        scene.seams[seam->second].b = spot.id;
      }
    }
  }
}

void add_rods(Scene& scene, const Panel& panel) {
  const SpotIndex index(panel);
  for (const Spot& spot : panel.spots) {
    for (const std::int64_t way : {-1, 1}) {
      const std::uint32_t other = index.at(spot.at.x + way, spot.at.y + 1);
      if (other == kNoSpot) continue;
      scene.seams.push_back(
          {scene.tiles[spot.id].centre, scene.tiles[other].centre, spot.id, other});
    }
  }
}

void move_panel(Scene& scene, Look look, const Panel& panel, Vec by, std::size_t first_seam) {
  for (const Spot& spot : panel.spots) {
    Scene::Tile& tile = scene.tiles[spot.id];
    tile.centre = tile.centre + by;
    for (Vec& corner : tile.outline) corner = corner + by;
  }
  for (Scene::Seam& seam : std::span(scene.seams).subspan(first_seam)) {
    seam.from = seam.from + by;
    seam.to = seam.to + by;
  }
  for (const Point at : panel.shadow) scene.dots.push_back(centre_in(panel, look, at) + by);
}

void lay_panels(Scene& scene, const Model& model, Look look, const std::vector<Panel>& panels) {
  constexpr double kGap = 0.7, kCaptionHeight = 0.6, kLetterWidth = 0.2;
  std::vector<PageBox> frames;
  frames.reserve(panels.size());
  PageBox all;
  for (const Panel& panel : panels) {
    frames.push_back(shape_tiles(scene, model, look, panel));
    all.include(frames.back().low);
    all.include(frames.back().high);
  }
  if (are_layers(panels)) frames.assign(panels.size(), all);
  const double line_width = std::max(24.0, 2 * std::sqrt(static_cast<double>(scene.tiles.size())));
  Vec pen;
  for (std::size_t i = 0; i < panels.size(); ++i) {
    const Panel& panel = panels[i];
    Vec size = frames[i].high - frames[i].low;
    size.x = std::max(size.x, kLetterWidth * static_cast<double>(panel.caption.size()));
    if (pen.x > 0 && pen.x + size.x > line_width) pen = {0, scene.size.y + kGap};
    const Vec corner = pen + Vec{0, panel.caption.empty() ? 0 : kCaptionHeight};
    if (!panel.caption.empty()) scene.captions.push_back({pen + Vec{0, 0.35}, panel.caption});
    const std::size_t first_seam = scene.seams.size();
    scene.balls ? add_rods(scene, panel) : add_sides(scene, panel);
    move_panel(scene, look, panel, corner - frames[i].low, first_seam);
    scene.size = {std::max(scene.size.x, corner.x + size.x),
                  std::max(scene.size.y, corner.y + size.y)};
    pen.x += size.x + kGap;
  }
}

std::size_t kinds_of_polygon(const std::vector<Scene::Tile>& tiles) {
  std::set<std::size_t> sides;
  for (const Scene::Tile& tile : tiles) sides.insert(tile.outline.size());
  return sides.size();
}

}  // namespace

Scene::Scene(const Model& model) : tiles(model.cells.size()) {
  constexpr std::size_t kWidestKey = 3;
  Joinable joinable(tiles.size());
  if (tiles.empty() || !has_visible_board(model)) {
    tiles.clear();
    return;
  }
  const Look look = look_of(model.lattice);
  balls = look.shape == Look::Shape::Balls;
  shaded = has_visible_values(model) && !has_visible_pieces(model) &&
           model.domains[model.board_domain].sort != Sort::Text &&
           model.domains[model.board_domain].values == std::vector<Integer>{0, 1};
  const std::vector<Panel> panels =
      panels_of(mapped(model.cells, &Cell::at), look, model.lattice.axes());
  lay_panels(*this, model, look, panels);

  const FlavourSigns signs(model,
                           look.shape == Look::Shape::Triangles ? 2 : kinds_of_polygon(tiles));
  for (std::size_t i = 0; i < tiles.size(); ++i)
    tiles[i].sign = signs.sign(model.cells[i].at, false);
  flavours = signs.legend(false);
  if (!flavours.empty()) flavours.pop_back();

  for (const Seam& seam : seams) {
    if (seam.b != kNoSpot) joinable[seam.a].push_back(seam.b);
  }
  if (has_visible_pieces(model))
    pieces = piece_labels(model, kWidestKey, joinable, are_layers(panels));
  add_givens_and_regions(*this, model);
  const std::int64_t height = model.cells.back().at.z - model.cells.front().at.z;
  if (model.lattice.axes() == 3 && are_layers(panels) && height < 8 * std::ssize(panels)) {
    add_blocks(*this, model, look);
  }
}

}  // namespace pzl
