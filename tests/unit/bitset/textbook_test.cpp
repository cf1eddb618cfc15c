#include <algorithm>

#include "engine/cover/cover.hpp"
#include "engine/textbook/dancing_links.hpp"
#include "tests/support/catch.hpp"
#include "tests/unit/bitset/matrices.hpp"

namespace pzl::testing {
namespace {

std::vector<Options> by_textbook(const Matrix& matrix) {
  std::vector<textbook::DancingLinks::Indices> options(matrix.option_count());
  for (std::size_t option = 0; option < options.size(); ++option) {
    for (const Entry entry : matrix.entries_of(option)) options[option].push_back(entry.item);
  }
  std::vector<Options> found;
  textbook::DancingLinks links(matrix.primary_count, matrix.items.size(), options);
  links.solve([&](const auto& taken) {
    std::ranges::sort(found.emplace_back(taken.begin(), taken.end()));
  });
  std::ranges::sort(found);
  return found;
}

std::vector<Options> by_engine(const Engine& engine) {
  std::vector<Options> found;
  const SolutionVisitor keep = [&](const Assignment& solution) {
    found.push_back(options_in(solution));
    return true;
  };
  const std::unique_ptr<Search> search = engine.make_search();
  search->start({});
  search->explore(UINT64_MAX, &keep);
  std::ranges::sort(found);
  return found;
}

}  // namespace

TEST_CASE("the textbook dancing links finds what the fast engines do") {
  // OEIS A000170.
  CHECK(by_textbook(queens(8).matrix).size() == 92);
  int solvable = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Example example = random_example(random, true);
    for (Entry& entry : example.matrix.entries) entry.colour = 0;
    const Problem problem{example.model, {}};
    const std::vector<Options> found = by_textbook(example.matrix);
    solvable += !found.empty();
    REQUIRE(found == by_engine(*make_dancing_links(problem, example.matrix)));
    REQUIRE(found == by_engine(*make_bitset(problem, example.matrix)));
  }
  CHECK(solvable >= 50);
}

}  // namespace pzl::testing
