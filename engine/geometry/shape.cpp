#include "engine/geometry/shape.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace pzl {
namespace {

// The motions that `turning` allows are the first so many.
std::size_t allowed_motions(const Lattice& lattice, Turning turning) {
  if (turning == Turning::Fixed) return 1;
  std::size_t count = lattice.motion_count();
  while (turning == Turning::OneSided && lattice.is_mirror(MotionId(count - 1))) --count;
  return count;
}

Shape least_image(const Lattice& lattice, const Shape& shape, std::size_t motions) {
  Shape least = normalised(lattice, shape);
  for (std::size_t motion = 1; motion < motions; ++motion) {
    Shape image = moved(lattice, MotionId(motion), shape);
    if (image < least) least = std::move(image);
  }
  return least;
}

// The cells that touch a shape from outside.
std::set<Point> fringe(const Lattice& lattice, const Shape& shape) {
  std::set<Point> cells;
  for (const ShapeCell& cell : shape) {
    for (const Point neighbour : lattice.neighbours(cell.at)) cells.insert(neighbour);
  }
  for (const ShapeCell& cell : shape) cells.erase(cell.at);
  return cells;
}

}  // namespace

Shape normalised(const Lattice& lattice, Shape shape) {
  if (shape.empty()) return shape;
  std::ranges::sort(shape);
  Point corner = shape[0].at;
  for (const ShapeCell& cell : shape) {
    corner.x = std::min(corner.x, cell.at.x);
    corner.y = std::min(corner.y, cell.at.y);
  }
  const Point shift = corner - lattice.residue(corner);
  for (ShapeCell& cell : shape) cell.at = cell.at - shift;
  return shape;
}

Shape moved(const Lattice& lattice, MotionId motion, const Shape& shape) {
  Shape image = shape;
  for (ShapeCell& cell : image) cell.at = lattice.move(motion, cell.at);
  return normalised(lattice, std::move(image));
}

std::vector<Shape> orientations(const Lattice& lattice, const Shape& shape, Turning turning) {
  std::set<Shape> images;
  for (std::size_t motion = allowed_motions(lattice, turning); motion-- > 0;) {
    images.insert(moved(lattice, MotionId(motion), shape));
  }
  return {images.begin(), images.end()};
}

// Every connected shape has a cell that it can lose and stay connected, so adding one cell in every
// way to one member of each class reaches every class of the next size.
std::vector<Shape> polyforms(const Lattice& lattice, std::size_t size, Turning turning,
                             const std::function<void(std::uint64_t)>& charge) {
  if (size == 0) return {};
  const std::optional<std::vector<Point>> seeds = lattice.unit_cells();
  if (!seeds) {
    throw Refusal("this lattice has endless polyforms: its cells go on where no shift follows");
  }
  const std::size_t motions = allowed_motions(lattice, turning);
  std::set<Shape> classes;
  const auto add = [&](const Shape& shape) {
    charge(shape.size() * motions);
    classes.insert(least_image(lattice, shape, motions));
  };
  for (const Point seed : *seeds) add({{seed}});
  for (std::size_t cells = 1; cells < size && !classes.empty(); ++cells) {
    for (Shape shape : std::exchange(classes, {})) {
      for (const Point cell : fringe(lattice, shape)) {
        shape.push_back({cell});
        add(shape);
        shape.pop_back();
      }
    }
  }
  return {classes.begin(), classes.end()};
}

}  // namespace pzl
