#include "base/lists.hpp"
#include "engine/count/slots/front.hpp"
#include "tests/unit/count/counting.hpp"

namespace pzl {
namespace {

// As the slot counter does, but in an order that no plan would choose.
Integer count_in_order(const Problem& problem, const Part& part, const std::vector<SlotId>& order) {
  const CountLimits limits{kPlenty};
  layered::Meter meter(limits);
  layered::Options options(problem, part, meter);
  if (options.impossible()) return 0;
  layered::RuleSet set = tracked_rules(problem, options);
  if (set.impossible) return 0;
  set.order = order;
  const layered::Plan plan(std::move(set), options);
  layered::Front front(plan, options, layered::Front::Direction::Forward);
  while (front.filled() < plan.depths() && front.size() > 0) front.advance();
  Integer ways = front.size() == 0 ? 0 : front.layer().finish();
  for (const SlotId slot : order) ways *= plan.fills(slot) ? 1 : options.count(slot);
  return ways;
}

std::string one_of(const std::vector<std::string>& texts, Random& random) {
  return texts[random.below(texts.size())] + "\n";
}

// Returns whether there is a solution.
bool check_in_parts_and_orders(const std::string& text, Random& random) {
  CAPTURE(text);
  const Model model = counted_model(text);
  const Problem problem = normalise(model);
  const std::vector<Assignment> solutions = solutions_by_checker(model);
  std::vector<SlotId> order = indices<SlotId>(model.slot_count());
  for (int trial = 0; trial < 6; ++trial) {
    Part part = trial == 0 ? Part() : random_part(model, random);
    // Much of one solution, so that whole paths and regions are fixed.
    if (trial > 3 && !solutions.empty()) {
      const Assignment& kept = solutions[random.below(solutions.size())];
      part.clear();
      for (const SlotId slot : order) {
        if (random.below(2) == 0) part.push_back({slot, kept[slot]});
      }
    }
    for (std::size_t at = 1; at < order.size(); ++at)
      std::swap(order[at], order[random.below(at + 1)]);
    const std::string expected = std::to_string(std::ranges::count_if(
        solutions, [&](const Assignment& one) { return lies_in(part, one); }));
    CAPTURE(trial);
    CHECK(shown(count_by_slots(problem, part, {kPlenty})) == expected);
    CHECK(count_in_order(problem, part, order).str() == expected);
  }
  return !solutions.empty();
}

TEST_CASE("Random rules on links count as the checker does, in any part and order") {
  const std::vector<std::string> boards{
      "board box(3, 3); links 0..1",
      "board box(4, 2); links 0..1",
      "board box(3, 2); links 0..2",
      "board box(5, 1); links 0..1 on pairs(board)",
      "lattice hex; board box(3, 2); links 0..1",
      "board box(2, 2); values 0..1; links 0..1 on pairs(board)\n"
      "require [c == 1 implies sum(touching(c)) == 0 for c in board]"};
  const std::vector<std::string> networks{
      "require loop(links)",
      "require connected(links)",
      "require acyclic(links)",
      "require connected(links) and acyclic(links)",
      "require connected(links) and any(l != 0 for l in links)",
      "require loop(among(board - [board[0]])) and acyclic(touching(board[0]) + "
      "touching(board[1]))",
      "require connected(touching(board[0]) + touching(board[2])) and acyclic(links)",
      "require connected(links) and not acyclic(links)"};
  const std::vector<std::string> degrees{"d >= 0",      "d >= 1",      "d == 2", "d <= 2",
                                         "d in [0, 2]", "d in [1, 2]", "d == 1", "d == 0",
                                         "d % 2 == 0",  "d in [1, 3]", "d <= 1", "d != 2"};
  const std::vector<std::string> sums{"sum(touching(c))", "count(l != 0 for l in touching(c))"};
  Random random(13);
  int solvable = 0;
  constexpr int kPuzzles = 200;
  for (int puzzle = 0; puzzle < kPuzzles; ++puzzle) {
    std::string text = one_of(boards, random);
    text += one_of(networks, random);
    text += "def degree(c) = " + one_of(sums, random);
    text += "def usual(d) = " + degrees[random.below(6)] + "\n";
    text += "def odd_one(d) = " + one_of(degrees, random);
    text += "let odd = " + one_of({"[]", "[board[1]]", "[board[0], board[3]]"}, random);
    text += "require [usual(degree(c)) for c in board - odd] + [odd_one(degree(c)) for c in odd]\n";
    text += one_of({"", "", "require sum(links) % 2 == 0", "require links[1] == links[4]"}, random);
    solvable += check_in_parts_and_orders(text, random);
  }
  CHECK(solvable > kPuzzles / 3);
}

TEST_CASE("Random rules on regions count as the checker does, in any part and order") {
  const std::vector<std::string> boards{
      "board box(4, 2); var v in 1..2; regions",
      "lattice hex; board box(3, 2); var v in 1..3; regions",
      "board box(3, 2); values 1..3; let v = board[4]; regions by value",
      "board box(3, 3); values 1..2; let v = board[0]; regions by value",
      "board box(4, 2); links 0..1; let v = links[2] + 1; regions by links",
      "board box(3, 2); links 0..1; var v in 1..3; regions by links; require acyclic(links)"};
  const std::vector<std::string> rules{
      "require [area(c) <= 3 for c in board]",
      "require [area(c) % 2 == 0 for c in board]",
      "require [area(c) >= v for c in board]",
      "require area(board[1]) == v + 1",
      "require area(board[5]) in [1, 4, 5]",
      "require v == 1 implies area(board[2]) != 2",
      "require together(board[0], board[5])",
      "require not together(board[0], board[2]) and together(board[1], board[3]) == (v == 2)",
      "require [area(c, [board[0], board[2], board[4]]) == 1 for c in board]",
      "require area(board[3], rows[0]) < v",
      "require area(board[0]) != area(board[5])"};
  Random random(14);
  int solvable = 0;
  constexpr int kPuzzles = 100;
  for (int puzzle = 0; puzzle < kPuzzles; ++puzzle) {
    std::string text = one_of(boards, random);
    for (std::uint64_t more = random.below(3) + 1; more > 0; --more) text += one_of(rules, random);
    solvable += check_in_parts_and_orders(text, random);
  }
  CHECK(solvable > kPuzzles / 3);
}

TEST_CASE("A frontier too wide for one word is counted too") {
  // K(2, 15), with all of one hub's links first. It has 15 * 2^14 spanning trees, by Scoins's
  // formula, and a loop for each pair of spokes.
  const auto count = [](const std::string& rules) {
    const Model model = counted_model(
        "board box(17, 1); links 0..1 on [[a, b] for a, b in pairs(board) if a.x < 2 and b.x >= 2]"
        "\n" +
        rules);
    return count_in_order(normalise(model), {}, indices<SlotId>(model.slot_count())).str();
  };
  CHECK(count("require connected(links) and acyclic(links)\n"
              "require [sum(touching(c)) >= 1 for c in board]") == "245760");
  CHECK(count("require loop(links)") == "105");
}

TEST_CASE("Paths, trees and cuts reach published counts") {
  // OEIS A007764 and A140517.
  CHECK(shown(count_text("board box(9, 9); links 0..1; let ends = [board[0], board[80]]\n"
                         "require [sum(touching(c)) == 1 for c in ends]; require acyclic(links)\n"
                         "require [sum(touching(c)) in [0, 2] for c in board - ends]")) ==
        "3266598486981642");
  CHECK(shown(count_text("board box(9, 9); links 0..1; require loop(links)")) ==
        "2318527339461265");
  // Cayley's formula.
  CHECK(shown(count_text("board box(9, 1); links 0..1 on pairs(board)\n"
                         "require acyclic(links) and sum(links) == 8")) == "4782969");
  // OEIS A172477.
  CHECK(shown(count_text("board box(5, 5); regions; require [area(c) == 5 for c in board]")) ==
        "4006");
}

}  // namespace
}  // namespace pzl
