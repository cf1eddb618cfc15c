// Random clauses and assumptions that come and go, against CaDiCaL.
#include "engine/sat/sprinter.hpp"

#include <algorithm>
#include <cadical.hpp>

#include "base/hash.hpp"
#include "engine/sat/solver.hpp"
#include "tests/support/catch.hpp"

namespace pzl::testing {
namespace {

using sat::Literal;
using sat::Literals;

Literal some_literal(Random& random, Literal variables) {
  const Literal variable = 1 + static_cast<Literal>(random.below(variables));
  return random.below(2) == 0 ? variable : -variable;
}

TEST_CASE("a sprinter agrees with CaDiCaL, question after question") {
  int solutions = 0, refutations = 0, pauses = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    sat::Circuit circuit(Stop::never(), {SIZE_MAX});
    sat::Sprinter sprinter;
    CaDiCaL::Solver peer;
    peer.set("quiet", 1);
    std::vector<Literals> clauses;
    Literals assumed;
    for (std::uint64_t count = 5 + 2 * seed; count > 0; --count) circuit.input();
    for (int question = 0; question < 60; ++question) {
      if (random.below(4) == 0) circuit.input();
      const Literal variables = circuit.variable_count();
      for (Literal more = question == 0 ? 3 * variables : 1 + variables / 25; more > 0; --more) {
        Literals& clause = clauses.emplace_back(random.below(60) == 0 ? 1 + random.below(2)
                                                                      : 3 + random.below(4) / 3);
        for (Literal& literal : clause) peer.add(literal = some_literal(random, variables));
        peer.add(0);
        circuit.require_any(clause);
      }
      sprinter.add(circuit.variable_count(), circuit.take_clauses());
      if (random.below(8) == 0) sprinter.prefer({some_literal(random, variables)});
      assumed.resize(random.below(assumed.size() + 1));
      while (random.below(3) != 0) assumed.push_back(some_literal(random, variables));

      Verdict verdict = Verdict::Paused;
      for (; verdict == Verdict::Paused; pauses += verdict == Verdict::Paused)
        verdict = sprinter.solve(assumed, sprinter.work() + random.below(4000), Stop::never());
      for (const Literal literal : assumed) peer.assume(literal);
      REQUIRE((verdict == Verdict::Solution) == (peer.solve() == 10));
      ++(verdict == Verdict::Solution ? solutions : refutations);
      if (verdict == Verdict::None) continue;
      const auto holds = [&](Literal literal) { return sprinter.holds(literal); };
      REQUIRE(std::ranges::all_of(assumed, holds));
      REQUIRE(std::ranges::all_of(
          clauses, [&](const Literals& clause) { return std::ranges::any_of(clause, holds); }));
    }
  }
  CHECK(std::min({solutions, refutations, pauses}) > 300);
}

// Nine pigeons need nine holes, which takes many thousands of conflicts to find out.
TEST_CASE("CaDiCaL takes over all the clauses of a sprint that grows long") {
  constexpr int kPigeons = 9;
  sat::Circuit circuit(Stop::never(), {SIZE_MAX});
  std::vector<Literals> holes(kPigeons);
  for (int pigeon = 0; pigeon < kPigeons; ++pigeon) {
    Literals places;
    for (Literals& hole : holes) places.push_back(hole.emplace_back(circuit.input()));
    circuit.require_any(places);
  }
  for (const Literals& hole : holes) circuit.require_at_most_one(hole);
  sat::Tally tally;
  sat::Solver solver(Stop::never(), tally, 0, true);
  solver.read(circuit);
  const auto decide = [&](const Literals& assumed) {
    Verdict verdict = Verdict::Paused;
    while (verdict == Verdict::Paused) verdict = solver.solve(assumed, UINT64_MAX);
    return verdict;
  };
  CHECK(decide(sat::negated(holes[0])) == Verdict::None);
  CHECK(tally.conflicts > sat::Solver::kMostSprinted);
  REQUIRE(decide({}) == Verdict::Solution);
  for (const Literals& hole : holes)
    CHECK(std::ranges::count_if(hole, [&](Literal in) { return solver.holds(in); }) == 1);
}

}  // namespace
}  // namespace pzl::testing
