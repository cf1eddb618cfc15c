#include "engine/backtrack/backtracker.hpp"

#include <algorithm>
#include <set>

#include "base/hash.hpp"
#include "base/mapped.hpp"
#include "engine/backtrack/compile/compile.hpp"
#include "engine/backtrack/tree_search.hpp"
#include "tests/support/catch.hpp"
#include "tests/unit/backtrack/random_models.hpp"

namespace pzl::testing {
namespace {

// What a search meets along one random path.
std::vector<Choice> wander(Search& search, std::uint64_t seed) {
  Random random(seed);
  std::vector<Choice> met;
  for (Fork fork = search.fork(); fork.branches > 0; fork = search.fork()) {
    const auto branch = static_cast<std::uint32_t>(random.below(fork.branches));
    met.push_back(search.choice(fork.branches - 1).value_or(Choice()));
    met.push_back(search.choice(branch).value_or(Choice()));
    search.descend(branch);
  }
  return met;
}

// Holds every assignment that is still possible. Whatever an event rules out must break its reason.
class BlameJudge final : public Observer {
 public:
  explicit BlameJudge(const Model& model) : model_(model), possible_(all_assignments(model)) {}

  void chose(const Choice& choice) override { possible_ = agreeing(possible_, {choice}); }
  void deduced(const Choice& choice, Reason reason) override {
    judge(agreeing(possible_, {{choice.slot, choice.value, !choice.denied}}), reason);
    chose(choice);
  }
  void failed(Reason reason) override { judge(std::exchange(possible_, {}), reason); }

  std::size_t left() const { return possible_.size(); }
  std::size_t wrongly_blamed = 0;

 private:
  void judge(const std::vector<Assignment>& lost, Reason reason) {
    for (const Assignment& assignment : lost) {
      wrongly_blamed += std::ranges::count(breaches(model_, assignment), reason) == 0;
    }
  }

  const Model& model_;
  std::vector<Assignment> possible_;
};

// a < b < c, each from 0 to 2.
Model rising_triple() {
  Model model;
  model.domains.push_back({.values = {0, 1, 2}});
  model.unknowns.assign(3, DomainId(0));
  for (std::size_t slot = 0; slot < 2; ++slot) {
    const NodeId falls = model.graph.make(
        Op::AtMost, {unknown_node(model, SlotId(slot + 1)), unknown_node(model, SlotId(slot))});
    model.rules.push_back({.holds = model.graph.make(Op::Not, {falls})});
  }
  return model;
}

TEST_CASE("every strength, and probing, finds the checker's solutions") {
  const std::vector<std::pair<BacktrackOptions, std::size_t>> ways = {
      {{}, 0},
      {{}, 8},
      {{.single_rules = true}, 0},
      {{.reasoning = Reasoning::ForwardCheck}, 0},
      {{.reasoning = Reasoning::CheckWhenFull}, 0},
      {{.reasoning = Reasoning::GenerateAndTest}, 0}};
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    const Model model = random_model(seed);
    const Problem problem = normalise(model);
    const std::vector<Assignment> expected = checked_solutions(model);
    const Part part = random_part(model, seed);
    const backtrack::SlotOrder order = backtrack::order_slots(problem, {});
    for (std::size_t way = 0; way < (seed % 4 == 0 ? ways.size() : 4); ++way) {
      CAPTURE(seed, way);
      const backtrack::Network network = backtrack::compile_network(problem, ways[way].first);
      backtrack::TreeSearch search(network, order, ways[way].first, ways[way].second);
      REQUIRE((searched_solutions(search, {}) == expected));
      REQUIRE((searched_solutions(search, part) == agreeing(expected, part)));
    }
  }
}

// In short stretches, so that it often has to go on from a pause.
bool finds_solution(Decider& decider, const Demand& demand) {
  Verdict verdict = Verdict::Paused;
  while (verdict == Verdict::Paused) verdict = decider.decide(demand, 300);
  return verdict == Verdict::Solution;
}

// Lowers the cost to the least in the part, and then lists the part's solutions that cost as much
// as its median. Those are excluded, so the whole puzzle then has just the others left.
void check_decider(Decider& decider, const Model& model, const Part& part,
                   const std::vector<Assignment>& solutions) {
  const auto cost_of = [&](const Assignment& solution) {
    return node_values(model, solution)[model.objective.value_or(Objective()).cost];
  };
  std::vector<Integer> costs = mapped(agreeing(solutions, part), cost_of);
  std::ranges::sort(costs);
  Demand demand{part};
  while (finds_solution(decider, demand)) {
    REQUIRE(std::ranges::binary_search(solutions, decider.solution()));
    REQUIRE((!demand.most_cost || cost_of(decider.solution()) <= *demand.most_cost));
    demand.most_cost = cost_of(decider.solution()) - 1;
  }
  REQUIRE((demand.most_cost == (costs.empty() ? std::nullopt : std::optional(costs[0] - 1))));

  std::set<Assignment> found, expected;
  const Integer median = costs.empty() ? 0 : costs[costs.size() / 2];
  for (const Demand& next : {Demand{part, median}, Demand{}}) {
    for (const Assignment& solution : agreeing(solutions, next.part)) {
      if (next.most_cost && cost_of(solution) > median) continue;
      expected.insert(without_helpers(model, solution));
    }
    for (; finds_solution(decider, next); decider.exclude_solution()) {
      REQUIRE(std::ranges::binary_search(solutions, decider.solution()));
      REQUIRE(found.insert(without_helpers(model, decider.solution())).second);
    }
    REQUIRE((found == expected));
  }
}

TEST_CASE("both deciders find the least cost, and each solution once") {
  for (std::uint64_t seed = 3000; seed < 3200; ++seed) {
    CAPTURE(seed);
    Model model = random_model(seed);
    model.objective = Objective{NodeId(scramble(seed) % model.graph.size())};
    if (seed % 2 == 0 && !model.unknowns.empty()) model.helper_unknowns = {true};
    const Problem problem = normalise(model);
    const std::vector<Assignment> solutions = checked_solutions(model);
    const Part part = seed % 3 == 0 ? random_part(model, seed) : Part();
    const Backtracker engine(problem);
    check_decider(*engine.make_restarter(), model, part, solutions);
    check_decider(*engine.make_bounder(), model, part, solutions);
  }
}

TEST_CASE("the tree does not depend on what a search did before") {
  for (std::uint64_t seed = 1000; seed < 1200; ++seed) {
    CAPTURE(seed);
    const Model model = random_model(seed);
    const Problem problem = normalise(model);
    const std::unique_ptr<Engine> engine = std::make_unique<Backtracker>(problem);
    const std::unique_ptr<Search> fresh = engine->make_search();
    const std::unique_ptr<Search> used = engine->make_search();
    searched_solutions(*used, random_part(model, seed));
    used->start({});
    wander(*used, seed + 1);
    used->start({});
    fresh->start({});
    REQUIRE((wander(*used, seed) == wander(*fresh, seed)));
  }
}

TEST_CASE("each removal and dead end follows from the rule that is blamed") {
  for (std::uint64_t seed = 2000; seed < 2150; ++seed) {
    CAPTURE(seed);
    const Model model = random_model(seed);
    if (model.has_pieces()) continue;
    const Problem problem = normalise(model, Stop::never(), false);
    const std::unique_ptr<Engine> engine =
        std::make_unique<Backtracker>(problem, BacktrackOptions{.single_rules = true});
    const std::unique_ptr<Search> search = engine->make_search();
    BlameJudge judge(model);
    search->observe(&judge);
    search->start({});
    wander(*search, seed);
    REQUIRE(judge.wrongly_blamed == 0);
    REQUIRE(judge.left() == (search->fork().solved ? 1 : 0));
  }
}

TEST_CASE("stronger reasoning makes a smaller tree, in the order asked for") {
  const Model model = rising_triple();
  const Problem problem = normalise(model);
  const auto nodes = [&](Reasoning reasoning, const std::vector<SlotId>& order) {
    const std::unique_ptr<Engine> engine =
        std::make_unique<Backtracker>(problem, BacktrackOptions{reasoning, order});
    const std::unique_ptr<Search> search = engine->make_search();
    search->start({});
    const Stretch all = search->explore(UINT64_MAX, nullptr);
    CHECK((all.solutions == 1));
    return all.nodes;
  };
  const SlotId a(0), b(1), c(2);
  CHECK(nodes(Reasoning::GenerateAndTest, {a, b, c}) == 1 + 3 + 9 + 27);
  // Three of the nine pairs rise. With c before b, no rule is full until the end.
  CHECK(nodes(Reasoning::CheckWhenFull, {a, b, c}) == 1 + 3 + 9 + 3 * 3);
  CHECK(nodes(Reasoning::CheckWhenFull, {a, c}) == 1 + 3 + 9 + 27);
  // a = 2 leaves b nothing. Of the three pairs that rise, one leaves c a value.
  CHECK(nodes(Reasoning::ForwardCheck, {a, b, c}) == 1 + 3 + 3 + 1);
  CHECK(nodes(Reasoning::Propagate, {}) == 1);
}

TEST_CASE("compiling ends on request") {
  const Model model = rising_triple();
  const Problem problem = normalise(model);
  Stop stop;
  stop.request();
  CHECK_THROWS_AS(Backtracker(problem, {.stop = &stop}), Stopped);
}

}  // namespace
}  // namespace pzl::testing
