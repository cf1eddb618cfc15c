#include "engine/normal/presolve.hpp"

#include "engine/backtrack/backtracker.hpp"
#include "engine/count/slots/slot_count.hpp"
#include "tests/support/layered.hpp"
#include "tests/unit/cover/compiled.hpp"

namespace pzl {
namespace {

std::vector<SlotValue> values_in(const std::vector<ValueRange>& ranges) {
  std::vector<SlotValue> values;
  for (const ValueRange& range : ranges) {
    for (SlotValue value = range.first; value < range.end; ++value) values.push_back(value);
  }
  return values;
}

TEST_CASE("The ranges that break a rule on one unknown are those that the checker rejects") {
  const std::string domain =
      GENERATE("-70..70", "[k * k * k - 9 * k for k in 3..40] + [-k * 3 for k in 1..40]");
  const std::string rule = GENERATE(
      "a != 28", "a != -1", "a < 28", "3 * a >= -20", "2 * a + 1 != -11", "2 * a != 7 - a",
      "5 - 3 * a != 2 * a + 35", "a in [-9, -3, 0, 28, 29]", "a not in [-6, -5, 28, 70]",
      "a not in -7..28", "4 - 2 * a in [10, 11, 16, -52]", "a < -9 or 7 * a > 100 or a == 0",
      "(a > 3) + (a < 30) + (a in [-3, 28]) != 2", "(5 if 2 * a < 9 else 8) % 3 != (a == -6) + 1");
  CAPTURE(domain, rule);
  const Model model = model_of_text("var a in " + domain + "; require " + rule, Format::Pzl);
  std::vector<SlotValue> rejected;
  for (SlotValue value = 0; value < model.domain(SlotId(0)).values.size(); ++value) {
    if (!is_solution(model, {value})) rejected.push_back(value);
  }
  const Problem problem = normalise(model);
  REQUIRE(problem.constraints.size() == 1);
  Assignment scratch(1);
  const auto broken = broken_ranges(model, problem.constraints[0], SlotId(0), scratch);
  REQUIRE(broken.has_value());
  CHECK(values_in(broken.value_or(std::vector<ValueRange>())) == rejected);
}

TEST_CASE("Every method counts thousands of rules on one wide unknown") {
  // Of the values from 0 to 6,002, each rule leaves 0, 6,001 and 6,002, or else the last two.
  const auto [rule, left] =
      GENERATE(table<std::string, std::size_t>({{"a != i", 3},
                                                {"2 * a + 1 != 2 * i + 1", 3},
                                                {"a > i", 2},
                                                {"a not in [i, i + 7000]", 3},
                                                {"a in [i - 1, 6001, 6002]", 2},
                                                {"a not in i..min(i + 900, 6000)", 3}}));
  CAPTURE(rule);
  const Covered puzzle("var a in 0..6002; for i in 1..6000 { require " + rule + " }");
  CHECK(puzzle.matrix.option_count() == left);
  const Part whole;
  const CountLimits limits{1 << 30};
  CHECK(shown(count_to_the_end(*make_slot_counter(puzzle.problem, whole, limits))) ==
        std::to_string(left));
  const Backtracker backtracker(puzzle.problem);
  const std::unique_ptr<Search> search = backtracker.make_search();
  search->start({});
  CHECK(listed(*search).size() == left);
}

}  // namespace
}  // namespace pzl
