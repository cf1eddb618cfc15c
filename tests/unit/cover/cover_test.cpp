#include <fmt/core.h>

#include <set>

#include "base/hash.hpp"
#include "engine/cover/matrix_names.hpp"
#include "tests/unit/cover/compiled.hpp"

namespace pzl {
namespace {

// At least one for each way that a rule or a piece is encoded.
const char* const kEncodedPuzzles[] = {
    "var q[5] in 0..4; require distinct(q) and distinct(q[i] + i for i in 0..4)",
    "var p[3] in 0..5; require distinct(p + [p[k] + k + 2 for k in 0..2] + [4])",
    "var x[4] in 0..4; require distinct(abs(x[i] - x[i + 1]) for i in 0..2)",
    "board box(5, 1); tiles [1, 1, 2, 2, 3]; require 3 divides number(board[0..2])",
    "board box(3, 2); values 1..3; require count(board, 2) == 2 and count(board, 3) <= 2",
    "var x[8] in 0..1; require sum(x[0..4]) == 2 and sum(x[3..7]) >= 2",
    "var x[4] in 0..3; require x[0] < 2 or x[1] == 3 or x[2] != 1; require x[0] == 0 or x[3] == 0",
    "var a, b, c, d in 1..5; require a + b == 6 and c * d == 4 and a < c and b % 2 == d % 2",
    "var x[6] in 0..3; require sum(x) >= 3 and x[0] + 2 * x[3] + 3 * x[5] <= 13",
    "var x[5] in 0..4; require [x[0], x[1], x[2]] in [[0, 1, 2], [0, 1, 3], [4, 4, 0]]",
    "var x[6] in 0..3; require sum(x[i] * x[i + 1] for i in 0..4) >= 4",
    "board box(3, 3); values 0..1; require runs(rows[0], [1, 1]) and runs(columns[1], [1])",
    "board box(4, 3); values 0..1; require connected(board, 1) and sum(board) == 4",
    "board box(4, 3); values 0..1; require not (connected(board, 1) and connected(board, 0))",
    "board box(3, 2); links 0..2; require connected(links) and acyclic(links)",
    "board box(3, 2); regions; require [area(c) <= 3 for c in board]",
    // These have too many edges for tables.
    "board box(5, 2); links 0..1; require loop(links) or not (acyclic(links) or connected(links))",
    "board box(5, 2); regions; require area(board[0]) % 2 == 1 and together(board[1], board[8])\n"
    "require area(board[4], rows[1]) < area(board[0])",
    "board box(5, 2); values 1..2; regions by value; require [area(c) != c for c in board]",
    "var x[6] in 0..3; require x[index(x, 2) - 1] != 1 or max(x) * min(x) > 2",
    "board box(4, 3); piece D \"##\" copies any",
    "board box(3, 2); optional board; piece D \"##\" copies any; piece M \"#\" copies 0..1",
    "board box(3, 3); optional board; piece L \"##/#.\" copies 2; piece D \"##\"",
    "board box(4, 2); optional rows[0]; piece D \"##\" copies 1..3; piece L \"##/#.\" copies 0..2",
    "board box(4, 3); piece D \"##\" copies any\n"
    "require [any(together(a, b) for a, b in pairs(p)) for p in patches(2, 2)]",
    "board box(3, 2); optional board; piece D \"##\" copies any; piece M \"#\" copies any\n"
    "require count(owner(c) == \"D\" for c in board) == 2 and area(board[0]) != area(board[1])",
    "board box(4, 1); values 0..2; piece A \"01\" copies any; piece B \"2#\" copies any",
    "board box(2, 2); tiles [0, 0, 1, 1]; piece A \"01\" copies any; piece B \"00\" copies any\n"
    "piece C \"11\" copies any",
    "board box(3, 2); values 0..1; piece A \"01\" copies any; piece B \"11\" copies any\n"
    "require board[0] == board[4] and sum(board) <= 4",
};

std::string random_dlx(Random& random) {
  const std::uint64_t primaries = 1 + random.below(4), secondaries = random.below(4);
  std::string text;
  for (std::uint64_t item = 0; item < primaries; ++item) {
    const std::uint64_t fewest = random.below(3);
    if (random.below(2) == 0) text += fmt::format("{}:{}|", fewest, fewest + 1 + random.below(2));
    text += fmt::format("p{} ", item);
  }
  text += "| s0 s1 s2\n";
  for (std::uint64_t left = 3 + random.below(7); left > 0; --left) {
    const std::uint64_t chosen = 1 + random.below((1U << primaries) - 1);
    for (std::uint64_t item = 0; item < primaries; ++item) {
      if (chosen >> item & 1) text += fmt::format("p{} ", item);
    }
    for (std::uint64_t item = 0; item < secondaries; ++item) {
      const std::uint64_t colour = random.below(6);
      if (colour < 3)
        text += fmt::format("s{}{} ", item, colour == 0 ? "" : colour == 1 ? ":r" : ":g");
    }
    text += '\n';
  }
  return text;
}

Part random_part(const Model& model, Random& random) {
  const std::vector<std::vector<PlacementId>> covering = placements_by_cell(model);
  Part part(random.below(4));
  for (Choice& choice : part) {
    choice.slot = SlotId(random.below(model.slot_count()));
    choice.denied = random.below(2) == 0;
    if (model.is_unknown(choice.slot)) {
      choice.value = static_cast<SlotValue>(random.below(model.domain(choice.slot).values.size()));
    } else {
      const std::vector<PlacementId>& own = covering[model.covered_cell(choice.slot)];
      choice.value = random.below(3) == 0 ? kBare : own[random.below(own.size())].index;
    }
  }
  return part;
}

// One search serves all the parts, so each also tests that the last was undone.
void compare_with_brute_force(const Covered& compiled, int parts, Random& random) {
  const std::vector<Assignment> all = brute_force(compiled.model);
  const std::unique_ptr<Search> search = compiled.engine->make_search();
  for (int turn = 0; turn < parts; ++turn) {
    const Part part = turn == 0 ? Part() : random_part(compiled.model, random);
    std::vector<Assignment> expected = all;
    for (const Choice& choice : part) {
      std::erase_if(expected,
                    [&](auto& s) { return (s[choice.slot] == choice.value) == choice.denied; });
    }
    search->start(part);
    REQUIRE(search->explore(UINT64_MAX, nullptr).solutions == expected.size());
    REQUIRE(listed(*search) == expected);
    if (search->fork().branches > 0) search->descend(search->fork().branches - 1);
  }
}

// The shape of the tree, with the branches visited in either order.
std::string tree_shape(Search& search, bool backwards) {
  const Fork fork = search.fork();
  std::vector<std::string> below(fork.branches);
  for (std::uint32_t turn = 0; turn < fork.branches; ++turn) {
    const std::uint32_t branch = backwards ? fork.branches - 1 - turn : turn;
    search.descend(branch);
    below[branch] = tree_shape(search, backwards);
    search.ascend();
  }
  std::string shape = fork.solved ? "(!" : "(";
  for (const std::string& part : below) shape += part;
  return shape + ')';
}

Integer count_all(const Covered& compiled) {
  const std::unique_ptr<Search> search = compiled.engine->make_search();
  search->start({});
  return search->explore(UINT64_MAX, nullptr).solutions;
}

struct RemovalLog : Observer {
  void chose_option(std::uint32_t option) override { gone.insert(option); }
  void removed_option(std::uint32_t option, std::uint32_t /*item*/) override {
    gone.insert(option);
  }
  void failed(Reason reason) override { blamed = reason; }

  std::multiset<std::uint32_t> gone;
  std::optional<Reason> blamed;
};

}  // namespace

TEST_CASE("every encoding has the puzzle's solutions, from any part") {
  Random random(1);
  for (const char* const text : kEncodedPuzzles) {
    INFO(text);
    compare_with_brute_force(Covered(text), 25, random);
  }
}

TEST_CASE("random matrices with colours and multiplicities agree with brute force") {
  Random random(2);
  for (int turn = 0; turn < 200; ++turn) {
    const std::string text = random_dlx(random);
    INFO(text);
    compare_with_brute_force(Covered(text, Format::Dlx), 6, random);
  }
}

TEST_CASE("a wide matrix has the same solutions, and a tree that depends on the path alone") {
  Random random(3);
  std::string forced;
  for (int item = 0; item < 520; ++item) forced += fmt::format("f{}\n", item);
  std::string items = forced;
  std::ranges::replace(items, '\n', ' ');
  for (int turn = 0; turn < 25; ++turn) {
    const std::string text = random_dlx(random);
    INFO(text);
    const Covered wide(fmt::format("{}{}{}", items, text, forced), Format::Dlx);
    CHECK(count_all(wide) == brute_force(model_of_text(text, Format::Dlx)).size());
    const std::unique_ptr<Search> search = wide.engine->make_search();
    search->start({});
    const std::string forwards = tree_shape(*search, false);
    CHECK(tree_shape(*search, true) == forwards);
  }
}

TEST_CASE("a packing is one item per cell and piece") {
  const Covered pentominoes("board box(10, 6); pieces pentominoes");
  CHECK(is_natural_cover(pentominoes.problem));
  CHECK(pentominoes.matrix.items.size() == 60 + 12);
  CHECK(pentominoes.matrix.entries.size() == 6 * pentominoes.model.placements.size());
  // The volume implies the copies.
  CHECK(Covered("board box(4, 4); piece D \"##\" copies 8").matrix.items.size() == 16);
  const Covered tray("board box(3, 3); optional rows[0]; piece D \"##\" copies any");
  CHECK(tray.secondary_count() == 1);
  const Covered filtered(
      "board box(3, 2); piece D \"##\" copies any; require not together(cell(0, 0), cell(1, 0))");
  CHECK(filtered.matrix.option_count() == 7 - 1);
}

TEST_CASE("queens and cages are uncoloured") {
  const Covered queens(
      "var q[8] in 0..7; require distinct(q)\n"
      "require distinct(q[i] + i for i in 0..7) and distinct(q[i] - i for i in 0..7)");
  CHECK(is_natural_cover(queens.problem));
  CHECK(queens.matrix.primary_count == 16);
  CHECK(queens.secondary_count() == 2 * 13);
  CHECK(queens.matrix.option_count() == 64);
  CHECK(!queens.is_coloured());
  const Covered cages(
      "var x[4] in 1..4; require distinct(x) and x[0] + x[1] == 5 and x[2] + x[3] == 5");
  CHECK(!is_natural_cover(cages.problem));
  CHECK(cages.matrix.option_count() == 8);
  CHECK(!cages.is_coloured());
}

TEST_CASE("an imported matrix compiles to itself") {
  const Covered imported("a 2:3|b | s\na b s:r\na s:g\nb s:r\nb\nb s\n", Format::Dlx);
  CHECK(is_natural_cover(imported.problem));
  CHECK(imported.matrix.primary_count == 2);
  CHECK(imported.secondary_count() == 1);
  CHECK(imported.matrix.option_count() == 5);
  CHECK(imported.matrix.entries.size() == 10);
}

TEST_CASE("only a rule with no compact form is a check") {
  CHECK(Covered("var d[40] in 0..9; require 7 divides number(d)").matrix.checks.empty());
  CHECK(Covered("board box(6, 6); values 0..1; require connected(board, 1)").matrix.checks.size() ==
        1);
}

TEST_CASE("the rules on a large network cost a search little more than one of them") {
  const auto nodes_for = [](const char* cells) {
    const Covered cut(
        fmt::format("board box(8, 8); regions; require [area(c) <= 63 for c in {}]", cells));
    const std::unique_ptr<Search> search = cut.engine->make_search();
    search->start({});
    return search->explore(5'000'000, nullptr).nodes;
  };
  CHECK(3 * nodes_for("board") > nodes_for("board[0..0]"));
}

TEST_CASE("forced moves take linear work") {
  const auto work_for = [](int length) {
    const Covered strip(fmt::format("board box({}, 1); piece D \"##\" copies any", length));
    const std::unique_ptr<Search> search = strip.engine->make_search();
    search->start({});
    const Stretch stretch = search->explore(UINT64_MAX, nullptr);
    CHECK(stretch.solutions == 1);
    return stretch.work;
  };
  CHECK(work_for(20'000) < 11 * work_for(2'000));
}

TEST_CASE("an observer hears of each option that goes, once, and of the dead end") {
  const Covered compiled(
      "var a, b, c in 1..3; require \"apart\": distinct([a, b, c, a % 3 + 1 + 3 * (a > 1)])");
  const std::unique_ptr<Search> search = compiled.engine->make_search();
  RemovalLog log;
  search->observe(&log);
  search->start({});
  while (search->fork().branches > 0) search->descend(0);
  CHECK(search->fork().solved != log.blamed.has_value());
  for (const std::uint32_t option : log.gone) CHECK(log.gone.count(option) == 1);
  CHECK(log.gone.size() == compiled.matrix.option_count());
}

TEST_CASE("items and options have the user's names") {
  const Covered compiled("var a, b in 1..2; require \"apart\": a != b");
  const MatrixNames names(compiled.model, compiled.matrix);
  CHECK(names.item(0) == "a");
  CHECK(names.item(2) == "apart: 1");
  CHECK(names.option(3) == "b = 2");
}

}  // namespace pzl
