#include "tests/unit/count/counting.hpp"

namespace pzl {
namespace {

TEST_CASE("Each kind of rule counts as the checker does, in any part") {
  const std::string text = GENERATE(
      "board box(3, 2); values 0..4; for l in rows + columns { require 3 divides number(l) }",
      "board box(3, 2); tiles [1, 1, 2, 3, 3, 5]; for l in rows { require sum(l) % 2 == sum(l) // "
      "8 }",
      "board box(3, 2); tiles 1..6; require sum(rows[0]) == 9",
      "board box(3, 3); values 0..2; for l in rows + columns { require 2 <= sum(l) <= 4 }",
      "var x[5] in -2..3; require 3 * x[0] - x[1] + x[2] ** 2 - 5 * x[3] + x[4] == 2",
      "var q[5] in 0..5; require distinct(q) and distinct(q[i] + i for i in 0..4)",
      "var p[4] in 0..7; require distinct(p + [(p[k] + k + 2) % 8 for k in 0..3])",
      "var a, b in 0..99; require 7 divides a + 3 * b and a < b + 30",
      "var x[4] in 0..3; require [w in [[0, 1, 2], [1, 2, 2], [1, 2, 0], [9, 1, 1]] for w in "
      "windows(x, 3)]",
      "board box(3, 3); values 0..2; require [a != b for a, b in adjacent]",
      "board box(4, 3); values 0..1; require runs(board, [2, 1, 3]) and runs(columns[1], [1])",
      "board box(4, 3); values 0..1; require runs(flatten(columns), [1, 2]) and runs(rows[0], [1])",
      "board box(4, 3); values 0..1; require connected(board, 1) and connected(board, 0)",
      "var x[15] in 0..1; require count(a == b for a, b in windows(x, 2)) == 5",
      "var x[7] in 1..5; require not 7 divides number(x) or max(x) - min(x) == product(x) % 4",
      "var x[7] in 0..4; require distinct(a - b for a, b in windows(x, 2))",
      "var x[7] in 0..4; require x[x[6] + 1] == index(x, 2)");
  CAPTURE(text);
  const Model model = counted_model(text);
  const Problem problem = normalise(model);
  const std::vector<Assignment> solutions = solutions_by_checker(model);
  REQUIRE(!solutions.empty());
  Random random(1);
  for (int trial = 0; trial < 25; ++trial) {
    const Part part = trial == 0 ? Part() : random_part(model, random);
    const auto expected = std::count_if(solutions.begin(), solutions.end(),
                                        [&](const Assignment& one) { return lies_in(part, one); });
    CHECK(shown(count_by_slots(problem, part, {kPlenty})) == std::to_string(expected));
  }
}

TEST_CASE("Layered counts reach published counts") {
  // OEIS A006506, A002860 and A058527.
  CHECK(
      shown(count_text("board box(8, 8); values 0..1; require [a + b < 2 for a, b in adjacent]")) ==
      "660647962955");
  CHECK(shown(count_text(
            "board box(5, 5); values 1..5; require [distinct(l) for l in rows + columns]")) ==
        "161280");
  CHECK(shown(count_text(
            "board box(8, 8); values 0..1; require [sum(l) == 4 for l in rows + columns]")) ==
        "116963796250");
}

TEST_CASE("Pieces are counted with their copies, puts and rules") {
  CHECK(shown(count_text("board box(6, 6); piece D \"##\" copies any")) == "6728");
  // Three tilings, and three names in any order.
  CHECK(shown(count_text("board box(3, 2); for n in 1..3 { piece (n) \"##\" }")) == "18");
  // Two tilings, each with two ways to chequer the board.
  CHECK(shown(count_text("board box(2, 2); values 1..2; piece D \"12\" copies 2;"
                         "require [a != b for a, b in adjacent]")) == "4");
}

TEST_CASE("Long counts are exact") {
  CHECK(shown(count_text("var d[3000] in 0..9; require 7 divides number(d)")) ==
        (floor_div(power(10, 3000) - 1, 7) + 1).str());
  CHECK(shown(count_text("var d[300] in 0..9; require 97 divides number(d)")) ==
        (floor_div(power(10, 300) - 1, 97) + 1).str());
  CHECK(shown(count_text("var d[90] in 0..9; require 11 divides number(d)")) ==
        (floor_div(power(10, 90) - 1, 11) + 1).str());
  CHECK(shown(count_text("var d[100] in 0..9; require number(d) % 13 != 0")) ==
        (power(10, 100) - floor_div(power(10, 100) - 1, 13) - 1).str());
  CHECK(shown(count_text("var x[2000] in 1..4; var y[50] in 1..7;"
                         "require [a != b for a, b in windows(x, 2)]")) ==
        (4 * power(3, 1999) * power(7, 50)).str());
}

TEST_CASE("Two fronts meet where one would hold every beginning") {
  const CountProgress count = count_text("var d[10] in 0..9; require 100000007 divides number(d)");
  CHECK(shown(count) == "100");
  CHECK(count.states < 200'000);
}

TEST_CASE("A layered count gives up at its limits, and says which") {
  const std::string text =
      "board box(5, 5); values 1..5; require [distinct(l) for l in rows + columns]";
  const CountProgress short_of_work = count_text(text, {.bytes = kPlenty, .budget = 100'000});
  CHECK(short_of_work.state == CountState::OverBudget);
  CHECK(short_of_work.work <= 100'000);
  CHECK(count_text(text, {.bytes = 10'000}).state == CountState::GaveUp);

  Stop stop;
  stop.request();
  CHECK(count_text(text, {.bytes = kPlenty, .stop = &stop}).state == CountState::GaveUp);
}

}  // namespace
}  // namespace pzl
