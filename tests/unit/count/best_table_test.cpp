#include "engine/count/best/best_table.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "dsl/load.hpp"
#include "engine/model/checker.hpp"
#include "engine/normal/formula.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/layered.hpp"

namespace pzl {
namespace {

constexpr std::size_t kAmpleBytes = std::size_t{1} << 28;

// Each ? becomes a random digit, and each @ a table of them with six rows and columns.
Model model_with_digits(std::string_view pattern, Random& random) {
  std::string text;
  for (const char letter : pattern) {
    if (letter != '@') {
      text += letter == '?' ? static_cast<char>('0' + random.below(10)) : letter;
      continue;
    }
    for (int at = 0; at < 36; ++at) {
      text += at == 0 ? "[[" : (at % 6 == 0 ? "], [" : ", ");
      text += std::to_string(random.below(10));
    }
    text += "]]";
  }
  Loaded loaded = load({.name = "test.pzl", .bytes = text});
  REQUIRE(loaded.ok());
  return std::move(loaded.model);
}

// Tries every value of each unknown, and every way to lay pieces without overlap.
void try_all(const Model& model, Assignment values, std::vector<Assignment>& solutions) {
  const SlotId slot(std::ranges::find(values, kOpen) - values.begin());
  if (slot == values.size()) {
    if (is_solution(model, values)) solutions.push_back(values);
  } else if (model.is_unknown(slot)) {
    for (values[slot] = 0; values[slot] < model.domain(slot).values.size(); ++values[slot]) {
      try_all(model, values, solutions);
    }
  } else {
    for (PlacementId placement(0); placement < model.placements.size(); ++placement.index) {
      Assignment more = values;
      bool fits = model.cells_of(placement)[0] == model.covered_cell(slot);
      for (const CellId cell : model.cells_of(placement)) {
        fits = fits && more[model.cover_slot(cell)] == kOpen;
        more[model.cover_slot(cell)] = placement;
      }
      if (fits) try_all(model, more, solutions);
    }
    values[slot] = kBare;
    if (model.cells[model.covered_cell(slot)].optional) try_all(model, values, solutions);
  }
}

void check_best(const Problem& problem, const Part& part, std::vector<Assignment> best,
                Random& random) {
  Formula cost(problem.model, problem.model.objective.value_or(Objective()).cost);
  for (const Choice& choice : part) {
    std::erase_if(best, [&](const Assignment& one) {
      return (one[choice.slot] == choice.value) == choice.denied;
    });
  }
  Integer least = best.empty() ? 0 : cost.value(best[0]);
  for (const Assignment& one : best) least = std::min(least, cost.value(one));
  std::erase_if(best, [&](const Assignment& one) { return cost.value(one) != least; });

  const CountLimits limits{kAmpleBytes};
  const std::unique_ptr<BestTable> table = make_best_table(problem, part, limits);
  CountProgress progress;
  const std::uint64_t limit_at = random.below(12);
  for (std::uint64_t step = 0; progress.state == CountState::Going; ++step) {
    if (step == limit_at) {
      const Integer most = least + random.below(3) - 1;
      table->limit_cost(most);
      if (most < least) best.clear();
    }
    progress = table->step();
  }
  REQUIRE(shown(progress) == std::to_string(best.size()));
  if (best.empty()) return;
  CHECK(table->least_cost().str() == least.str());
  std::vector<Assignment> listed;
  CHECK(table->visit([&](const Assignment& one) {
    listed.push_back(one);
    return true;
  }));
  std::ranges::sort(listed);
  std::ranges::sort(best);
  CHECK((listed == best));
  CHECK(!table->visit([](const Assignment&) { return false; }));
}

TEST_CASE("The best table finds, counts and lists what brute force does, in any part and limit") {
  const std::string pattern = GENERATE(
      "var x[9] in 0..1; let d = flatten(@); require sum(d[i] * x[i] for i in 0..8) <= 1?; "
      "require sum(d[i + 9] * x[i] for i in 0..8) <= 1?; maximise sum(d[i + 18] * x[i] for i in "
      "0..8)",
      "var x[5] in -1..2; require 3 <= ? * x[0] + ? * x[1] - ? * x[2] + x[3] <= 1?; require x[1] + "
      "x[2] + x[3] >= 2; "
      "minimise ? * x[0] - ? * x[1] + x[2] ** 2 + (? // 5) * x[4]",
      "var p[4] in 0..5; let d = @; require distinct(p); minimise sum(d[i][p[i]] for i in 0..3)",
      "board box(5, 1); tiles [0, 1, 1, 2, 5]; let d = @; maximise sum(d[a][b] for a, b in "
      "adjacent) + ? * board[0]",
      "board box(3, 3); values 0..1; require [a + b < 2 for a, b in adjacent]; maximise sum(board) "
      "// 2",
      "var x[5] in 0..3; require sum(x) >= ?; minimise (? * x[0] - ? * x[1] + x[2] + ?) // 4 - "
      "(x[3] * x[4] + ?) // 3",
      "var x[5] in 0..3; require sum(x) == ?; minimise (? * x[0] + ? * x[1] + x[2]) / 3",
      "var x[5] in 0..3; require sum(x) % 4 == 1; minimise 2 * max(x) - min(x) + abs(x[0] - ?)",
      "var x[7] in 0..2; require [a == ? % 3 or b > 0 or a < c for a, b, c in windows(x, 3)]; "
      "require [a == 1 or b == 2 for a, b in windows(x, 2)]; "
      "require not (x[0] > 0 and x[4] < 2 and x[0] != 2); minimise ? * x[0] + ? * x[2] + sum(x)",
      "board box(3, 3); piece A box(2, 1) copies any; piece B box(1, 1) copies 0..5; "
      "require owner(board[0]) == \"B\" or area(board[4]) == 1; minimise ? * used(\"A\") + ? * "
      "used(\"B\")",
      "board box(3, 3); links 0..1; let d = flatten(@); require loop(links); maximise sum((d[i] - "
      "4) * links[i] for i in 0..11)",
      "board box(5, 1); links 0..1 on pairs(board); let d = flatten(@); require connected(links); "
      "require [sum(touching(c)) == 2 for c in board]; minimise sum(d[i] * links[i] for i in 0..9)",
      "board box(3, 2); links 0..2; let d = flatten(@); require connected(links) and "
      "acyclic(links); require [sum(touching(c)) >= 1 for c in board]; minimise sum((d[i] - 2) * "
      "links[i] for i in 0..6)",
      "board box(3, 2); values 1..3; regions by value; let d = flatten(@); require [area(c) <= c "
      "for c in board]; minimise sum(d[i] * board[i] for i in 0..5)",
      "var n[5] in 0..4; let d = @; require circuit(n); minimise sum(d[i][n[i]] for i in 0..4)",
      "var n[5] in 0..4; let d = @; require circuit(n); require n[0] + n[3] != ? and "
      "sum(d[n[i]][i] for i in 0..4) < 2?; "
      "maximise sum(d[i][n[i]] // 3 for i in 0..4)",
      "var n[4] in 0..6; let d = @; require circuit([n[0] % 5, n[1], 0, n[2] - 1, n[3]]); minimise "
      "? * n[1] + n[2]",
      "board box(4, 3); optional board; piece L marked(pentominoes, \"P\") copies any; maximise "
      "used(\"L\")",
      "board box(2, 4); optional rows[0] + rows[2]; piece A box(2, 1) copies any; piece B box(3, "
      "1) copies 0..1; "
      "require used(\"A\") <= 2 + used(\"B\"); maximise ? * used(\"A\") + ? * used(\"B\") - ? * "
      "area(board[1])",
      "board box(3, 2); optional board; piece A box(2, 1) copies any; "
      "require owner(board[0]) != owner(board[5]); maximise used(\"A\") // 2");
  CAPTURE(pattern);
  Random random(1);
  for (int puzzle = 0; puzzle < 4; ++puzzle) {
    const Model model = model_with_digits(pattern, random);
    const Problem problem = normalise(model);
    std::vector<Assignment> solutions;
    try_all(model, Assignment(model.slot_count(), kOpen), solutions);
    Part part;
    for (int trial = 0; trial < 20 && (trial == 0 || !solutions.empty()); ++trial) {
      CAPTURE(puzzle, trial);
      check_best(problem, part, solutions, random);
      part.resize(solutions.empty() ? 0 : random.below(4));
      for (Choice& choice : part) {
        choice.slot = SlotId(random.below(model.slot_count()));
        choice.value = solutions[random.below(solutions.size())][choice.slot];
        choice.denied = random.below(2) == 0;
      }
    }
  }
}

TEST_CASE("The best table counts past a word, and keeps to its limits") {
  Random random(1);
  const Model model =
      model_with_digits("var x[100] in 0..1; require sum(x) <= 50; maximise sum(x)", random);
  const Problem problem = normalise(model);
  const auto ways = [&](const CountLimits& limits) {
    const Part whole;
    return shown(count_to_the_end(*make_best_table(problem, whole, limits)));
  };
  CHECK(ways({kAmpleBytes}) == "100891344545564193334812497256");  // 100 choose 50
  CHECK(ways({kAmpleBytes, 10'000}) == "more");
  CHECK(ways({10'000}) == "no");
}

}  // namespace
}  // namespace pzl
