#include "show/pages/scene.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/mapped.hpp"
#include "engine/model/drawing.hpp"
#include "engine/model/visible.hpp"
#include "show/draw/labels.hpp"

namespace pzl {
namespace {

// Measured from an even point of the frame: near, so doubles are exact enough; even, so triangles
// keep their direction.
Vec centre_in(const Panel& panel, Look look, Point plan) {
  return cell_centre(look, {plan.x - panel.low.x / 2 * 2, plan.y - panel.low.y / 2 * 2});
}

PageBox shape_tiles(Scene& scene, const Model& model, std::span<const Point> places,
                    const Panel& panel) {
  const Look look = scene.look;
  PageBox bounds;
  for (const Spot& spot : panel.spots) {
    Scene::Tile& tile = scene.tiles[spot.id];
    tile.centre = centre_in(panel, look, spot.at);
    tile.outline = cell_outline(model.lattice, look, places[spot.id]);
    for (Vec& corner : tile.outline) bounds.include(corner = corner + tile.centre);
  }
  return bounds;
}

void add_sides(Scene& scene, const Panel& panel) {
  std::unordered_map<Point, std::size_t, PointHash> by_middle;
  for (const Spot& spot : panel.spots) {
    if (spot.id >= scene.grid_size) continue;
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
      if (std::max(spot.id, other) >= scene.grid_size) continue;
      scene.seams.push_back(
          {scene.tiles[spot.id].centre, scene.tiles[other].centre, spot.id, other});
    }
  }
}

void move_panel(Scene& scene, const Panel& panel, Vec by, std::size_t first_seam) {
  for (const Spot& spot : panel.spots) {
    Scene::Tile& tile = scene.tiles[spot.id];
    tile.centre = tile.centre + by;
    for (Vec& corner : tile.outline) corner = corner + by;
  }
  for (Scene::Seam& seam : std::span(scene.seams).subspan(first_seam)) {
    seam.from = seam.from + by;
    seam.to = seam.to + by;
  }
  for (const Point at : panel.shadow) scene.dots.push_back(centre_in(panel, scene.look, at) + by);
}

void lay_panels(Scene& scene, const Model& model, std::span<const Point> places,
                const std::vector<Panel>& panels) {
  constexpr double kGap = 0.7, kCaptionHeight = 0.6, kLetterWidth = 0.2;
  std::vector<PageBox> frames;
  frames.reserve(panels.size());
  PageBox all;
  for (const Panel& panel : panels) {
    frames.push_back(shape_tiles(scene, model, places, panel));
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
    for (const Spot& spot : panel.spots) scene.tiles[spot.id].panel = static_cast<std::uint32_t>(i);
    move_panel(scene, panel, corner - frames[i].low, first_seam);
    scene.size = {std::max(scene.size.x, corner.x + size.x),
                  std::max(scene.size.y, corner.y + size.y)};
    scene.layers.push_back({pen, corner + size});
    pen.x += size.x + kGap;
  }
  if (panels.size() < 2 || !are_layers(panels)) scene.layers.clear();
}

std::size_t kinds_of_polygon(std::span<const Scene::Tile> tiles) {
  std::set<std::size_t> sides;
  for (const Scene::Tile& tile : tiles) sides.insert(tile.outline.size());
  return sides.size();
}

bool is_drawn_as_printed(const Model& model) {
  return drawing_of(model).has_draw_lines || has_visible_links(model) ||
         has_visible_regions(model) || !model.clues.empty() || !model.wraps.empty();
}

// Gives the position of each tile.
std::vector<Point> number_tiles(Scene& scene, const Model& model) {
  const Drawing& drawing = drawing_of(model);
  std::vector<Point> places;
  const auto add = [&](Point at) {
    if (scene.tile_numbers.emplace(at, places.size()).second) places.push_back(at);
  };
  if (has_visible_board(model) || drawing.has_draw_lines || scene.is_unsolved ||
      !model.clues.empty()) {
    for (const Cell& cell : model.cells) add(cell.at);
  }
  for (const Point at : drawing.paper) add(at);
  scene.grid_size = places.size();
  if (!scene.is_printed) return places;
  for (const Drawing::Mark& mark : drawing.marks) add(mark.at);
  for (const Drawing::Group& group : drawing.groups) std::ranges::for_each(group.cells, add);
  return places;
}

std::vector<Panel> panels_of_tiles(const Scene& scene, const Model& model,
                                   std::vector<Point> places) {
  std::ranges::sort(places);
  std::vector<Panel> panels = panels_of(places, scene.look, model.lattice.axes());
  for (Panel& panel : panels) {
    for (Spot& spot : panel.spots) spot.id = scene.tile_at(places[spot.id]);
  }
  return panels;
}

// An outer side is crossed if it faces a neighbour that is one with a cell of the board.
void find_wrap_seams(Scene& scene, const Model& model) {
  for (std::uint32_t i = 0; i < scene.seams.size(); ++i) {
    Scene::Seam& seam = scene.seams[i];
    if (seam.b != kNoSpot) continue;
    const Point at = model.cells[seam.a].at;
    const Vec outwards = unit_of((seam.from + seam.to) * 0.5 - scene.tiles[seam.a].centre);
    for (const Point other : model.lattice.neighbours(at)) {
      const CellId cell = scene.wrapped->find(other);
      if (other.z == at.z && cell.valid() && dot(unit_of(scene.step(at, other)), outwards) > 0.99)
        seam.beyond = cell;
    }
    if (seam.beyond != kNoSpot) scene.wrap_seams.push_back(i);
  }
}

void label_pieces(Scene& scene, const Model& model, bool whole_layers) {
  constexpr std::size_t kWidestKey = 3;
  const Drawing& drawing = drawing_of(model);
  const bool is_busy = drawing.has_draw_lines && !(drawing.marks.empty() && drawing.values.empty());
  if (!has_visible_pieces(model) || (is_busy && model.lattice.axes() == 2 && model.wraps.empty()))
    return;
  Joinable joinable(scene.grid_size);
  for (const Scene::Seam& seam : scene.seams) {
    if (seam.b != kNoSpot) joinable[seam.a].push_back(seam.b);
  }
  scene.pieces = piece_labels(model, kWidestKey, joinable, whole_layers && model.wraps.empty());
}

}  // namespace

Scene::Scene(const Model& model, bool unsolved)
    : is_unsolved(unsolved), is_printed(unsolved || is_drawn_as_printed(model)) {
  const std::vector<Point> places = number_tiles(*this, model);
  if (places.empty()) return;
  tiles.resize(places.size());
  look = look_of(model.lattice);
  balls = look.shape == Look::Shape::Balls;
  shaded = has_visible_values(model) && !has_visible_pieces(model) && !unsolved &&
           drawing_of(model).values.empty() &&
           model.domains[model.board_domain].sort != Sort::Text &&
           model.domains[model.board_domain].values == std::vector<Integer>{0, 1};
  const std::vector<Panel> panels = panels_of_tiles(*this, model, places);
  lay_panels(*this, model, places, panels);
  if (grid_size == 0 || model.cells.empty()) return;
  if (!model.wraps.empty()) {
    wrapped = model.region();
    find_wrap_seams(*this, model);
  }

  const FlavourSigns signs(model, look.shape == Look::Shape::Triangles
                                      ? 2
                                      : kinds_of_polygon(std::span(tiles).first(grid_size)));
  for (std::size_t i = 0; i < grid_size; ++i) tiles[i].sign = signs.sign(places[i], false);
  flavours = signs.legend(false);
  if (!flavours.empty()) flavours.pop_back();

  label_pieces(*this, model, are_layers(panels));
  add_givens_and_boxes(*this, model);
  const std::int64_t height = model.cells.back().at.z - model.cells.front().at.z;
  const bool has_contents = unsolved || has_visible_values(model) || has_visible_pieces(model);
  if (model.lattice.axes() == 3 && has_contents && are_layers(panels) &&
      height < 8 * std::ssize(panels)) {
    add_blocks(*this, model);
  }
}

Vec Scene::step(Point from, Point to) const {
  const Point start = look.plan(from), origin{start.x / 2 * 2, start.y / 2 * 2};
  const Vec way = cell_centre(look, look.plan(to) - origin) - cell_centre(look, start - origin);
  return {way.x, way.y};
}

Point Scene::nearest_image(Point from, Point to) const {
  constexpr std::int64_t kReach = 3;
  if (!wrapped || tile_at(to) >= grid_size) return to;
  const auto distance = [&](Point at) {
    const Vec way = step(from, at) + Vec{0, 0, static_cast<double>(at.z - from.z)};
    return dot(way, way);
  };
  Point nearest = to;
  for (std::int64_t y = -kReach; y <= kReach; ++y) {
    for (std::int64_t x = -kReach; x <= kReach; ++x) {
      const Point at = from + Point{x, y};
      if (distance(at) < distance(nearest) - 0.01 && wrapped->find(at) == CellId(tile_at(to)))
        nearest = at;
    }
  }
  return nearest;
}

}  // namespace pzl
