#include <algorithm>

#include "base/hash.hpp"
#include "dsl/load.hpp"
#include "engine/geometry/region.hpp"
#include "tests/support/catch.hpp"

namespace pzl {
namespace {

using Counts = std::vector<std::size_t>;

Loaded load_lattice(const std::string& line) {
  return load({"test.pzl", line + "\nboard \"#\"\nvalues 0..1\n"});
}

Lattice lattice_of(const std::string& line) {
  const Loaded loaded = load_lattice(line);
  REQUIRE(loaded.ok());
  return loaded.model.lattice;
}

Counts polyform_counts(const std::string& name, Turning turning, std::size_t largest) {
  const Lattice lattice = lattice_of("lattice " + name);
  Counts counts;
  for (std::size_t size = 1; size <= largest; ++size) {
    counts.push_back(polyforms(lattice, size, turning, [](std::uint64_t) {}).size());
  }
  return counts;
}

LatticeDefinition plain_grid() {
  LatticeDefinition grid;
  grid.shifts = {{1, 0}, {0, 1}};
  grid.neighbours = [](Point p) {
    return std::vector<Point>{{p.x - 1, p.y}, {p.x + 1, p.y}, {p.x, p.y - 1}, {p.x, p.y + 1}};
  };
  return grid;
}

void check_fault(const LatticeDefinition& definition, LatticeFault::Line line, std::size_t index,
                 const std::string& words) {
  try {
    const Lattice lattice(definition);
    FAIL("accepted, despite: " << words);
  } catch (const LatticeFault& fault) {
    INFO(fault.what());
    CHECK(fault.line == line);
    CHECK(fault.index == index);
    CHECK(std::string(fault.what()).find(words) != std::string::npos);
  }
}

// The built-in lattices, with the orders of their point groups.
const std::vector<std::pair<std::string, std::size_t>> kBuiltIn{
    {"square", 8}, {"hex", 12},     {"triangle", 12}, {"cubic", 48},
    {"prism", 24}, {"spheres", 48}, {"pyramid", 16}};

}  // namespace

// The numbers of polyominoes, polyhexes, polyiamonds and polycubes, as published in the OEIS.
TEST_CASE("polyforms have their published counts") {
  CHECK(polyform_counts("square", Turning::Reversible, 10) ==
        Counts{1, 1, 2, 5, 12, 35, 108, 369, 1285, 4655});
  CHECK(polyform_counts("square", Turning::OneSided, 7) == Counts{1, 1, 2, 7, 18, 60, 196});
  CHECK(polyform_counts("square", Turning::Fixed, 7) == Counts{1, 2, 6, 19, 63, 216, 760});
  CHECK(polyform_counts("hex", Turning::Reversible, 7) == Counts{1, 1, 3, 7, 22, 82, 333});
  CHECK(polyform_counts("hex", Turning::OneSided, 6) == Counts{1, 1, 3, 10, 33, 147});
  CHECK(polyform_counts("triangle", Turning::Reversible, 8) == Counts{1, 1, 1, 3, 4, 12, 24, 66});
  CHECK(polyform_counts("triangle", Turning::Fixed, 6) == Counts{2, 3, 6, 14, 36, 94});
  CHECK(polyform_counts("cubic", Turning::OneSided, 6) == Counts{1, 1, 2, 8, 29, 166});
  CHECK(polyform_counts("cubic", Turning::Reversible, 6) == Counts{1, 1, 2, 7, 23, 112});
}

TEST_CASE("polyforms keep their order and poses") {
  const std::vector<Shape> trominoes{{{{0, 0}}, {{1, 0}}, {{2, 0}}},
                                     {{{0, 0}}, {{1, 0}}, {{0, 1}}}};
  CHECK(polyforms(lattice_of(""), 3, Turning::Reversible, [](std::uint64_t) {}) == trominoes);
}

TEST_CASE("the built-in lattices pass the checks that they are spared at run time") {
  std::size_t checked = 0;
  for (const EmbeddedFile& file : bundled_files()) {
    if (!file.path.starts_with("dsl/lattices/")) continue;
    INFO(file.path);
    CHECK_NOTHROW(lattice_of(std::string(file.text)));
    ++checked;
  }
  CHECK(checked == kBuiltIn.size());
}

TEST_CASE("motions keep neighbours and classes of shapes, out to the largest coordinates") {
  Random random(1);
  for (const auto& entry : kBuiltIn) {
    INFO(entry.first);
    const Lattice lattice = lattice_of("lattice " + entry.first);
    REQUIRE(lattice.motion_count() == entry.second);
    const auto far = [&] {
      return static_cast<std::int64_t>(random.below(2'000'000'001)) - 1'000'000'000;
    };
    for (std::size_t i = 0; i < 4 * lattice.motion_count(); ++i) {
      const MotionId motion(i / 4);
      CHECK(lattice.is_mirror(motion) == (2 * motion >= entry.second));
      const Point cell{far(), far(), lattice.axes() == 3 ? far() : 0};
      if (!lattice.is_cell(cell)) continue;
      std::vector<Point> images = lattice.neighbours(cell);
      const Shape shape{{cell}, {images[0]}, {lattice.neighbours(images[0])[0]}};
      for (Point& point : images) point = lattice.move(motion, point);
      std::ranges::sort(images);
      CHECK(images == lattice.neighbours(lattice.move(motion, cell)));
      CHECK(orientations(lattice, moved(lattice, motion, shape), Turning::Reversible) ==
            orientations(lattice, shape, Turning::Reversible));
    }
  }
}

TEST_CASE("a broken lattice is refused at the line to blame") {
  using Line = LatticeFault::Line;
  const auto with_turn = [](Point (*turn)(Point)) {
    LatticeDefinition grid = plain_grid();
    grid.neighbours = nullptr;
    grid.turns = {[](Point p) { return Point{-p.x, -p.y}; }, turn};
    return grid;
  };
  check_fault(with_turn([](Point p) { return Point{p.x + p.y, p.y}; }), Line::Turn, 1, "1,000");
  check_fault(with_turn([](Point p) {
                return Point{2 * p.x + p.y, p.x + p.y};
              }),
              Line::Turn, 1, "never comes round");
  check_fault(with_turn([](Point p) { return Point{2 * p.x, p.y}; }), Line::Turn, 1, "one-to-one");
  check_fault(with_turn([](Point p) {
                return Point{p.x, p.y + p.x * (p.x - 1)};
              }),
              Line::Turn, 1, "shifts to shifts");
  check_fault(with_turn([](Point) { return Point{INT64_MIN, INT64_MAX}; }), Line::Turn, 1, "limit");

  LatticeDefinition grid = plain_grid();
  grid.mirror = [](Point p) { return Point{-p.x - p.y, p.y}; };
  check_fault(grid, Line::Mirror, 0, "not neighbours");

  grid = plain_grid();
  grid.flavour = [](Point p) { return std::string(p.y % 2 == 0 ? "even" : "odd"); };
  check_fault(grid, Line::Shift, 1, "flavours");
  grid.shifts[1] = {0, 2};
  grid.turns = {[](Point p) { return Point{-p.y, p.x}; }};
  check_fault(grid, Line::Turn, 0, "no shift");
  grid.flavour = [](Point p) {
    return p.y % 2 == 0 ? std::optional<std::string>("") : std::nullopt;
  };
  check_fault(grid, Line::Turn, 0, "no cell");
  grid.flavour = [](Point) { return std::nullopt; };
  check_fault(grid, Line::Whole, 0, "no cells");

  grid = plain_grid();
  grid.neighbours = [](Point p) { return std::vector<Point>{{p.x + 1, p.y}}; };
  check_fault(grid, Line::Neighbours, 0, "other way round");
  grid.neighbours = [](Point p) { return std::vector<Point>{{p.x ^ 1, p.y}}; };
  check_fault(grid, Line::Neighbours, 0, "shifts must keep");
  grid.shifts = {{1'000'000'000, 1}, {1, 1'000'000'000}};
  check_fault(grid, Line::Shift, 0, "limit");
}

TEST_CASE("a lattice may have 1,000 turns and no more") {
  LatticeDefinition ring = plain_grid();
  ring.turns = {[](Point p) { return Point{p.x + 1, p.y}; }};
  ring.shifts[0] = {1000, 0};
  CHECK(Lattice(ring).motion_count() == 1000);
  ring.shifts[0] = {1001, 0};
  check_fault(ring, LatticeFault::Line::Turn, 0, "1,000");
}

TEST_CASE("long shifts may add up to short ones") {
  LatticeDefinition grid = plain_grid();
  grid.shifts = {{1'000'000'000, 999'999'999}, {999'999'999, 999'999'998}};
  CHECK(Lattice(grid).is_shift({1, 0}));
}

TEST_CASE("shifts need not span the axes") {
  LatticeDefinition rails = plain_grid();
  rails.shifts.pop_back();
  rails.turns = {[](Point p) { return Point{-p.x, 1 - p.y}; }};
  const Lattice endless(rails);
  CHECK(endless.motion_count() == 2);
  CHECK_FALSE(endless.is_shift({0, 12}));
  CHECK(endless.move(MotionId(1), {5, 1'000'000}) == Point{-5, -999'999});
  CHECK_THROWS_AS(polyforms(endless, 2, Turning::Fixed, [](std::uint64_t) {}), Refusal);

  rails.flavour = [](Point p) {
    return p.y == 0 || p.y == 1 ? std::optional<std::string>("") : std::nullopt;
  };
  const Lattice strip(rails);
  CHECK_FALSE(strip.is_cell({0, 1200}));
  // A domino lies in either row, which the half turn swaps, or across both.
  CHECK(polyforms(strip, 2, Turning::Fixed, [](std::uint64_t) {}).size() == 3);
  CHECK(polyforms(strip, 2, Turning::OneSided, [](std::uint64_t) {}).size() == 2);
}

TEST_CASE("fits agree with trying every shift") {
  Random random(2);
  const Lattice lattice = lattice_of("lattice triangle");
  for (int round = 0; round < 100; ++round) {
    std::vector<Point> cells;
    Shape shape{{{0, 0}}};
    for (std::int64_t i = 1; i < 36; ++i) {
      if (random.below(5) > 0) cells.push_back({i % 6 - 3, i / 6 - 3});
      if (i < 9 && random.below(3) == 0) shape.push_back({{i % 3, i / 3}});
    }
    const Region region(lattice, cells);
    std::vector<std::vector<CellId>> expected, found;
    for (const Point shift : cells) {
      std::vector<CellId> covered;
      for (const ShapeCell& cell : shape) covered.push_back(region.find(cell.at + shift));
      if ((shift.x + shift.y) % 2 == 0 && std::ranges::all_of(covered, &CellId::valid)) {
        expected.push_back(covered);
      }
    }
    region.for_each_fit(shape, [&](auto fit) { found.emplace_back(fit.begin(), fit.end()); });
    CHECK(found == expected);
  }
}

TEST_CASE("a region has the motions of its shape, wherever it lies") {
  const Lattice lattice = lattice_of("");
  constexpr std::int64_t kFar = 1'000'000'000;
  CHECK(Region(lattice, {{-kFar, -kFar}, {kFar, -kFar}, {-kFar, kFar}, {kFar, kFar}})
            .motions()
            .size() == 8);
  CHECK(Region(lattice, {{kFar - 1, 7}, {kFar, 7}}).motions().size() == 4);
  const std::vector<RegionMotion> motions = Region(lattice, {{3, 3}, {4, 3}, {3, 4}}).motions();
  REQUIRE(motions.size() == 2);
  CHECK(lattice.is_mirror(motions[1].motion));
  CHECK(motions[1].image.list() == std::vector{CellId(0), CellId(2), CellId(1)});
}

}  // namespace pzl
