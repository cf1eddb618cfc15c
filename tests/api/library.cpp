#include <pzl/pzl.hpp>
#include <set>
#include <thread>

#include "tests/support/catch.hpp"

using pzl::Puzzle;

namespace {
constexpr const char* kDominoes = R"(
puzzle "Dominoes"
param n = 4
board box(n, n)
piece D "##" copies any
up to symmetry
)";
}

// The domino counts are OEIS A004003; the nine classes of the 4 by 4 board are by enumeration.
TEST_CASE("counts follow the params and the symmetry asked for") {
  const Puzzle puzzle = Puzzle::from_text(kDominoes);
  CHECK(puzzle.title() == "Dominoes");
  CHECK(puzzle.board().at(5) == std::vector<std::int64_t>{1, 1});
  CHECK(puzzle.count().count == "9");
  CHECK(puzzle.count().total == "36");
  const Puzzle::Search all{.up_to = Puzzle::UpTo::None};
  CHECK(Puzzle::from_text(kDominoes, {{"n", "12"}}).count(all).count == "53060477521960000");
}

TEST_CASE("a visitor sees placements, values and vars") {
  Puzzle::from_text(kDominoes).visit([](const Puzzle::Solution& solution) {
    std::set<std::size_t> covered;
    for (const auto& domino : solution.placements)
      covered.insert(domino.cells.begin(), domino.cells.end());
    CHECK(solution.placements.size() == 8);
    CHECK(covered.size() == 16);
    return true;
  });
  const Puzzle words = Puzzle::from_text(
      "board \"A\"\nvalues [\"x\", \"y\"]\nvar q[2] in 1..2\nrequire A == \"y\" and q[0] > q[1]");
  const Puzzle::Count count = words.visit([](const Puzzle::Solution& solution) {
    CHECK(solution.values == std::vector<std::string>{"y"});
    CHECK(solution.vars.at("q") == std::vector<std::string>{"2", "1"});
    return true;
  });
  CHECK(count.count == "1");
}

TEST_CASE("an objective gives its best value, and helpers are left out") {
  const Puzzle puzzle = Puzzle::from_text(
      "var x in 1..9\nhelper var a, b in 2..9\n"
      "require x == a * b and x != 9\nmaximise x");
  const Puzzle::Best best = puzzle.best();
  CHECK(best.is_proved);
  CHECK(best.value == "8");
  CHECK(best.solution.value_or(Puzzle::Solution()).vars.size() == 1);
  CHECK(puzzle.count().count == "1");

  const Puzzle::Best none = Puzzle::from_text("var x in 1..2\nrequire x > 2\nminimise x").best();
  CHECK(none.is_proved);
  CHECK(!none.value);
  CHECK_THROWS_AS(Puzzle::from_text(kDominoes).best(), pzl::Error);
}

TEST_CASE("a full solution has links and regions") {
  using Regions = std::vector<std::vector<std::size_t>>;
  const std::string row = "board box(3, 1)\n";
  const Puzzle puzzle = Puzzle::from_text(
      row + "var n in 7..7\nlinks 0..2\nregions by links\nmaximise links[1] - links[0]");
  CHECK(puzzle.links() == std::vector<std::array<std::size_t, 2>>{{0, 1}, {1, 2}});
  const auto best = puzzle.best_full().solution.value_or(Puzzle::FullSolution());
  CHECK(best.links == std::vector<std::string>{"0", "2"});
  CHECK(best.regions == Regions{{0}, {1, 2}});
  CHECK(best.vars == puzzle.best().solution.value_or(Puzzle::Solution()).vars);

  const auto regions_of = [](const Puzzle& of) {
    std::set<Regions> seen;
    of.visit_full([&](const Puzzle::FullSolution& solution) {
      CHECK((solution.links.empty() && solution.vars.empty()));
      return seen.insert(solution.regions).second;
    });
    return seen;
  };
  CHECK(regions_of(Puzzle::from_text(row + "regions")) ==
        std::set<Regions>{{{0, 1, 2}}, {{0}, {1, 2}}, {{0, 1}, {2}}, {{0}, {1}, {2}}});
  const Puzzle hidden = Puzzle::from_text(row + "values [0]\nhelper links 0..1\nregions by links");
  CHECK(hidden.links().empty());
  CHECK(regions_of(hidden) == std::set{Regions()});
}

TEST_CASE("a search that ends early has no count") {
  const Puzzle puzzle = Puzzle::from_text(kDominoes, {{"n", "12"}});
  const Puzzle::Count declined = puzzle.visit([](const Puzzle::Solution&) { return false; });
  CHECK(!declined.count);
  CHECK(declined.at_least == "1");

  const Puzzle::Search search;
  const auto cancel_elsewhere = [&](const Puzzle::Solution&) {
    std::thread([&] { search.canceller.cancel(); }).join();
    return true;
  };
  CHECK(!puzzle.visit(cancel_elsewhere, search).count);
  CHECK(!puzzle.count(search).count);
  CHECK_THROWS_AS(Puzzle::from_text(kDominoes, {}, search.canceller), pzl::Cancelled);
}

TEST_CASE("bad input throws an error that names the place") {
  const auto message = [](const auto& load) -> std::string {
    try {
      load();
    } catch (const pzl::Error& error) {
      return error.what();
    }
    return "";
  };
  CHECK(message([] {
          Puzzle::from_text("var a in 1..3\nrequire b > 1");
        }).starts_with("<text>:2:9: error"));
  CHECK(message([] {
          Puzzle::from_text(kDominoes, {{"size", "3"}});
        }).find("size") != std::string::npos);
  CHECK(message([] { Puzzle::from_file("no/such.pzl"); }).starts_with("cannot read no/such.pzl"));
}
