// The solid view of a scene.
#include <cmath>
#include <map>

#include "base/mapped.hpp"
#include "show/pages/scene.hpp"

namespace pzl {
namespace {

std::vector<Scene::Face> with_normals(const std::vector<Polygon>& faces) {
  const Vec middle = mean_of(mapped(faces, mean_of));
  std::vector<Scene::Face> solid;
  for (const Polygon& face : faces) {
    const Vec u = face[1] - face[0], v = face[2] - face[0];
    const Vec normal{u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
    const double outwards = dot(normal, face[0] - middle) > 0 ? 1 : -1;
    solid.push_back({face, normal * (outwards / std::sqrt(dot(normal, normal)))});
  }
  return solid;
}

// The anchors of two blocks that share a face must lie on a line at right angles to it. A pyramid's
// is therefore the centre of its octahedron, moved just inside to tell it from the other half.
Vec anchor_of(Look look, const std::vector<Polygon>& faces) {
  const bool pyramid = look.shape == Look::Shape::Pyramids && faces.size() == 5;
  return pyramid ? mean_of(faces[0]) * 0.99 : Vec{};
}

void find_what_is_beyond(Scene& scene) {
  std::unordered_map<Point, std::pair<std::uint32_t, std::size_t>, PointHash> by_middle;
  for (std::uint32_t cell = 0; cell < scene.blocks.size(); ++cell) {
    Scene::Block& block = scene.blocks[cell];
    const std::vector<Scene::Face>& faces = scene.solids[block.solid];
    block.beyond.assign(faces.size(), kNoSpot);
    for (std::size_t face = 0; face < faces.size(); ++face) {
      const Point middle = snapped(block.centre + mean_of(faces[face].corners));
      const auto [met, is_new] = by_middle.emplace(middle, std::pair(cell, face));
      if (is_new) continue;
      block.beyond[face] = met->second.first;
      scene.blocks[met->second.first].beyond[met->second.second] = cell;
    }
  }
}

}  // namespace

void add_blocks(Scene& scene, const Model& model) {
  const Look look = scene.look;
  const Point first = look.plan(model.cells[0].at);
  const Point origin{first.x / 2 * 2, first.y / 2 * 2, first.z};
  std::map<std::vector<Point>, std::uint32_t> known;
  Polygon centres;
  for (const Cell& cell : model.cells) {
    const std::vector<Polygon> faces = cell_faces(model.lattice, look, cell.at);
    std::vector<Point> corners;
    for (const Polygon& face : faces) {
      for (const Vec corner : face) corners.push_back(snapped(corner));
    }
    const auto [solid, is_new] = known.emplace(corners, scene.solids.size());
    if (is_new) scene.solids.push_back(with_normals(faces));
    centres.push_back(cell_centre(look, look.plan(cell.at) - origin));
    scene.blocks.push_back(
        {centres.back(), centres.back() + anchor_of(look, faces), solid->second});
  }
  find_what_is_beyond(scene);
  const Vec middle = mean_of(centres);
  for (Scene::Block& block : scene.blocks) {
    block.centre = block.centre - middle;
    block.anchor = block.anchor - middle;
  }
}

}  // namespace pzl
