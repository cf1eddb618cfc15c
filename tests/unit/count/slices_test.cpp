#include <tuple>

#include "engine/count/items/item_count.hpp"
#include "engine/cover/cover.hpp"
#include "tests/unit/count/counting.hpp"

namespace pzl {
namespace {

struct Known {
  const char* text;
  const char* solutions;
  bool by_items = false;
};

constexpr const char* kKings =
    "board box(9, 9)\nvalues 0..1\nfor c in board { require [c + d <= 1 for d in around(c)] }";

// OEIS A063443, A004003, A140517 and A002860.
constexpr std::array kKnown{
    Known{kKings, "269718819131"}, Known{kKings, "269718819131", true},
    Known{"board box(12, 12)\npiece domino \"##\" copies any", "53060477521960000", true},
    Known{"board box(8, 8)\nlinks 0..1\nrequire loop(links)", "603841648931"},
    Known{"board box(5, 5)\nvalues 1..5\nrequire [distinct(l) for l in rows + columns]", "161280"}};

class Counted {
 public:
  explicit Counted(const Known& known)
      : model_(counted_model(known.text)), problem_(normalise(model_)) {
    if (known.by_items) matrix_ = compile_cover(problem_, Stop::never());
  }

  std::unique_ptr<Counter> counter(const CountLimits& limits) const {
    return matrix_ ? make_item_counter(*matrix_, {}, limits)
                   : make_slot_counter(problem_, part_, limits);
  }

  // All that a schedule can hear of it, step by step, and then how it ends.
  auto history(const CountLimits& limits) const {
    std::vector<std::tuple<Work, std::size_t, std::size_t, std::size_t>> steps;
    const std::unique_ptr<Counter> count = counter(limits);
    CountProgress progress;
    while ((progress = count->step()).state == CountState::Going) {
      REQUIRE(progress.bytes <= limits.bytes);
      steps.emplace_back(progress.work, progress.bytes, progress.states, progress.slices);
    }
    return std::tuple(steps, progress.work, shown(progress));
  }

 private:
  Model model_;
  Problem problem_;
  Part part_;
  std::optional<Matrix> matrix_;
};

TEST_CASE("Slices reach published counts, and meet their limits alike on any threads") {
  const Known& known = kKnown[GENERATE(0, 1, 2, 3, 4)];
  INFO(known.text);
  const Counted puzzle(known);
  CountLimits limits{.bytes = kPlenty, .slice_states = 4};
  const auto [steps, work, solutions] = puzzle.history(limits);
  CHECK(solutions == known.solutions);
  std::size_t most_bytes = 0, most_slices = 0;
  for (const auto& step : steps) {
    most_bytes = std::max(most_bytes, std::get<1>(step));
    most_slices = std::max(most_slices, std::get<3>(step));
  }
  CHECK(most_slices >= 8);

  for (const auto& [bytes, budget] : {std::pair(kPlenty, Work{UINT64_MAX}),
                                      {kPlenty, work / 2},
                                      {most_bytes * 3 / 4, work},
                                      {most_bytes / 3, work / 3}}) {
    limits = {.bytes = bytes, .budget = budget, .slice_states = 4};
    const auto alone = puzzle.history(limits);
    if (budget == work / 2) CHECK(std::get<2>(alone) == "more");
    for (const unsigned threads : {2, 16}) {
      limits.threads = threads;
      CHECK(puzzle.history(limits) == alone);
    }
  }
}

TEST_CASE("A count in slices ends at a stop") {
  const Counted puzzle(kKnown[GENERATE(0, 1)]);
  Stop stop;
  const CountLimits limits{.bytes = kPlenty, .stop = &stop, .threads = 4, .slice_states = 4};
  const std::unique_ptr<Counter> counter = puzzle.counter(limits);
  for (CountProgress progress; progress.slices == 1; progress = counter->step())
    REQUIRE(progress.state == CountState::Going);
  stop.request();
  CHECK(counter->step().state == CountState::GaveUp);
}

}  // namespace
}  // namespace pzl
