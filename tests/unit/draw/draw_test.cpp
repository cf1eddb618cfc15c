#include "show/draw/draw.hpp"

#include <algorithm>
#include <map>

#include "base/hash.hpp"
#include "dsl/load.hpp"
#include "engine/model/names.hpp"
#include "tests/support/catch.hpp"
#include "tests/unit/draw/positions.hpp"

namespace pzl {
namespace {

Model model_of(const std::string& text) { return loaded_from(text).model; }

// The first value everywhere, and each placement in turn that still fits.
Assignment first_fit(const Model& model) {
  Assignment assignment(model.unknowns.size(), 0);
  assignment.resize(model.slot_count(), kBare);
  for (std::size_t i = 0; i < model.placements.size(); ++i) lay(model, PlacementId(i), assignment);
  return assignment;
}

void check_reading(const Model& model, const Assignment& assignment,
                   const std::optional<Drawer::Reading>& reading) {
  REQUIRE(reading.has_value());
  std::vector<std::string> values, pieces;
  std::map<SlotValue, std::uint32_t> copy_of;
  std::map<std::uint32_t, SlotValue> placement_of;
  bool copies_agree = true;
  for (std::size_t cell = 0; cell < model.cells.size(); ++cell) {
    if (model.has_values()) {
      const SlotValue value = assignment[cell];
      values.push_back(value == kOpen ? "?" : slot_value_name(model, SlotId(cell), value));
    }
    if (!model.has_pieces()) continue;
    const SlotValue cover = assignment[model.cover_slot(CellId(cell))];
    if (cover >= kOpen) {
      pieces.emplace_back(cover == kOpen ? "?" : "");
      continue;
    }
    pieces.push_back(model.texts[model.pieces[model.placements[cover].piece].name]);
    const std::uint32_t copy = reading->copies[cell];
    copies_agree &= copy_of.emplace(cover, copy).first->second == copy &&
                    placement_of.emplace(copy, cover).first->second == cover;
  }
  CHECK(reading->values == values);
  CHECK(reading->pieces == pieces);
  CHECK(copies_agree);
}

std::string picture_of(const std::string& puzzle, TextStyle style = {}) {
  const Model model = model_of(puzzle);
  return '\n' + Drawer(model, style).draw(first_fit(model));
}

}  // namespace

TEST_CASE("a board of values is drawn as a picture, and vars follow") {
  CHECK(picture_of("board \".#./###\"\nvalues 7..10\nvar a, q[2] in [\"x y\"]") == R"(
 .  7  .
 7  7  7
a = "x y"
q = ["x y", "x y"]
)");
  CHECK(picture_of("lattice hex\nboard box(2, 2)\nvalues 1..2") == "\n1 1\n 1 1\n");
  CHECK(picture_of("lattice cubic\nboard box(2, 1, 2)\nvalues 1..2") == "\n1 1 | 1 1\n");
}

TEST_CASE("each copy has its own outline") {
  const std::string dominoes = "board box(3, 2)\npiece D \"##\" copies any";
  CHECK(picture_of(dominoes) == R"(
┌───────┬───┐
│ D   D │ D │
├───────┤   │
│ D   D │ D │
└───────┴───┘
)");
  CHECK(picture_of(dominoes, {.ascii = true}) == R"(
+-------+---+
| D   D | D |
+-------+   |
| D   D | D |
+-------+---+
)");
  CHECK(picture_of("lattice hex\nboard box(2, 2)\npiece D \"##\" copies any", {.ascii = true}) ==
        R"(
 / \ / \
| D   D |
 \ / \ / \
  | D   D |
   \ / \ /
)");
  CHECK(picture_of("lattice triangle\nboard box(3, 1)\npiece lozenge \"##\"", {.ascii = true}) ==
        R"(
   +-----+
  /   L / \
 / L   / . \
+-----+-----+
L: lozenge
)");
}

TEST_CASE("marks show without colour") {
  const Model model = model_of("board box(2, 1)\nvalues 1..2\nvar a in 5..6");
  CHECK(Drawer(model, {}).draw({0, kOpen, 1}, {true, false, true}) == "[1]  ?\na = *6*\n");
}

TEST_CASE("every drawing reads back, in every style") {
  const std::vector<std::string> lattices{
      "square",
      "hex",
      "triangle",
      "cubic",
      "prism",
      "spheres",
      "pyramid",
      R"(tiles { axes x, y; flavour "big" if (x + y) % 2 == 0; flavour "small"
                 shift [1, 1]; shift [2, 0]; turn [-y, x]
                 neighbours [[x + i, y + j] for i in -1..1 for j in -1..1
                             if i * j == 0 or flavour == "big"] })"};
  const std::vector<std::string> boards{
      "box(4, 3, 2)", "shift(box(5, 4, 3) - [cell(2, 2, 0)], -6, 2, 0)",
      "box(3, 3, 2) + shift(box(3, 2, 1), 999999990, -999999990, 0)",
      "[c for k in 0..40 for c in shift(box(2, 2, 1), 2 * k, 2 * k, 0)]"};
  const std::vector<std::string> contents{
      "values -12..3",
      R"(values ["red", "dark red", "/", "|", ".", "", "[x]", "赤", "-", "+"])",
      "pieces polyforms(2) copies any; pieces polyforms(3)",
      R"(piece ("a long name") "#.#" copies any; piece 赤 polyforms(2)[0] copies 3; piece ("|") "#")",
      R"(values ["/", "a b", "-"]; pieces polyforms(2) copies any)",
      "values [1, 10 ** 20]; piece D polyforms(2)[0] copies any"};
  Random random(3);
  for (std::size_t i = 0; i < lattices.size() * boards.size() * contents.size(); ++i) {
    const std::size_t lattice = i % lattices.size();
    std::string board = boards[i / lattices.size() % boards.size()];
    if (lattice < 3 || lattice == 7) {
      for (const char* z : {", 0)", ", 1)", ", 2)", ", 3)"}) board = replaced(board, z, ">");
      board = replaced(board, ">", ")");
    }
    const std::string puzzle = "lattice " + lattices[lattice] + "\nboard " + board + '\n' +
                               contents[i / lattices.size() / boards.size()];
    const Model model = model_of(puzzle);
    const Drawer reader(model, {});
    for (const TextStyle style : {TextStyle{}, {true, false}, {false, true}}) {
      const Assignment assignment = random_position(model, random, true);
      std::vector<bool> marked(style.ascii ? assignment.size() : 0);
      std::generate(marked.begin(), marked.end(), [&] { return random.below(3) == 0; });
      const std::string drawn = Drawer(model, style).draw(assignment, marked);
      INFO(puzzle << '\n' << drawn);
      CHECK(drawn.find(" \n") == drawn.npos);
      CHECK(drawn.size() < 10'000 * model.cells.size());
      const std::string printed = "A title here\n\nSolution 1\n" + drawn + "\n2 solutions\n";
      check_reading(model, assignment,
                    reader.read(style.colour ? replaced(printed, "\n", " \r\n   ") : printed));
    }
  }
}

TEST_CASE("an edited drawing reads as edited") {
  const Model digits = model_of("board box(2, 2)\nvalues 1..9");
  const Drawer drawer(digits, {});
  CHECK(drawer.read("Puzzle two\n1 250\n? x\n")->values ==
        std::vector<std::string>{"1", "250", "?", "x"});
  CHECK_FALSE(drawer.read("1 2\n3 4\n5 6\n").has_value());
  CHECK_FALSE(drawer.read("1 2\n3\n").has_value());

  const Model packing = model_of("board box(3, 2)\npiece D \"##\" copies any");
  const auto reading =
      Drawer(packing, {})
          .read("+-------+---+\n| ?   Zed | D |\n+-------+   |\n| D   D | D |\n+-------+---+");
  REQUIRE(reading.has_value());
  CHECK(reading->pieces == std::vector<std::string>{"?", "Zed", "D", "D", "D", "D"});
  CHECK(reading->copies[2] == reading->copies[5]);
  CHECK(reading->copies[4] != reading->copies[5]);
  CHECK_FALSE(Drawer(packing, {}).read("D D D\nD D D\n").has_value());
}

TEST_CASE("users' control characters never reach the terminal") {
  Model model = model_of("board \"##\"\nvalues [\"v\"]\npiece p \"##\"");
  for (std::string& text : model.texts) text += "\x1b[2J";
  model.cells[0].mark = "\x1b[2J";
  const Drawer drawer(model, {});
  const std::string all =
      drawer.draw(first_fit(model)) + drawer.draw_board() + drawer.draw_orientations(PieceId(0));
  CHECK(all.find('\x1b') == all.npos);
}

TEST_CASE("the bare board and a piece's orientations") {
  const Model model = model_of("board \"AB/#.\"\noptional [A]\npiece D \"##\"");
  const Drawer drawer(model, {.ascii = true});
  CHECK(drawer.draw_board() == "[A]  B\n #   .\n[ ] may stay uncovered\n");
  CHECK('\n' + drawer.draw_orientations(PieceId(0)) == R"(
+-------+   +---+
| D   D |   | D |
+-------+   |   |
            | D |
            +---+
)");
}

}  // namespace pzl
