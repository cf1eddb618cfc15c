#include <algorithm>

#include "engine/backtrack/backtracker.hpp"
#include "engine/textbook/backtracker.hpp"
#include "tests/support/catch.hpp"
#include "tests/unit/backtrack/random_models.hpp"

namespace pzl::testing {

TEST_CASE("the textbook backtracker finds what the fast one does, with and without probing") {
  int solvable = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    const Model model = random_model(seed);
    if (model.has_pieces()) continue;
    std::vector<Assignment> found;
    textbook::Backtracker(model).solve([&](const Assignment& values) { found.push_back(values); });
    std::ranges::sort(found);
    solvable += !found.empty();
    const Problem problem = normalise(model);
    const Backtracker fast(problem);
    REQUIRE(found == searched_solutions(*fast.make_search(), {}));
    REQUIRE(found == searched_solutions(*fast.probing(8).make_search(), {}));
  }
  CHECK(solvable >= 50);
}

}  // namespace pzl::testing
