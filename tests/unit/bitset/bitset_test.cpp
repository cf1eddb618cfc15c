#include <algorithm>
#include <set>

#include "base/lists.hpp"
#include "engine/count/items/item_count.hpp"
#include "engine/cover/bitset/batch/batch_search.hpp"
#include "engine/cover/bitset/bitset_search.hpp"
#include "engine/cover/cover.hpp"
#include "engine/search/walk.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/layered.hpp"
#include "tests/unit/bitset/all_kernels.hpp"
#include "tests/unit/bitset/matrices.hpp"

namespace pzl::testing {
namespace {

using bitset::Columns;
using bitset::Kernels;

const std::vector<Offsets> kDominoes{{{0, 0}, {1, 0}}, {{0, 0}, {0, 1}}};
const CountLimits kRoomy{.bytes = 64 << 20};

// What a search needs of an example, which must outlive it.
struct Compiled {
  explicit Compiled(const Example& example)
      : problem{example.model, {}}, columns(example.matrix), index(example.model, example.matrix) {}

  std::unique_ptr<Search> search(const Kernels* kernels = all_kernels().front(),
                                 std::size_t reach = 0, bool dense = false) const {
    return std::make_unique<bitset::BitsetSearch>(problem, columns, index, *kernels, dense,
                                                  bitset::Tuner(reach, dense));
  }

  Problem problem;
  Columns columns;
  DecisionIndex index;
};

std::vector<Options> sorted(std::vector<Options> solutions) {
  std::ranges::sort(solutions);
  return solutions;
}

// In turns of `budget`, with every third solution declined if `fussy`.
std::vector<Options> listed(Search& search, const Part& part, Work budget, bool fussy = false) {
  std::vector<Options> solutions;
  const SolutionVisitor visit = [&](const Assignment& solution) {
    solutions.push_back(options_in(solution));
    return !fussy || solutions.size() % 3 != 0;
  };
  for (Walk walk; !walk.finished();) {
    walk.resume(search, part);
    walk.advance(search, budget, &visit);
  }
  return solutions;
}

Integer counted(Search& search, const Part& part, Work budget) {
  Integer count;
  Walk walk;
  walk.resume(search, part);
  while (!walk.finished()) count += walk.advance(search, budget, nullptr).solutions;
  return count;
}

// By the cursor alone, with no sweeps.
std::vector<Options> walked(Search& search, const Part& part) {
  std::vector<Options> solutions;
  const SolutionVisitor visit = [&](const Assignment& solution) {
    solutions.push_back(options_in(solution));
    return true;
  };
  search.start(part);
  search.Search::explore(UINT64_MAX, &visit);
  return solutions;
}

CountProgress count_by_items(const Matrix& matrix, const Restriction& restriction,
                             const CountLimits& limits) {
  return count_to_the_end(*make_item_counter(matrix, restriction, limits));
}

std::string layered_count(const Example& example, const CountLimits& limits = kRoomy) {
  return shown(count_by_items(example.matrix, {}, limits));
}

// The solutions of a traced sweep from the cursor; nothing if it gave up.
std::optional<std::vector<Options>> swept(bitset::Sweep& sweep, bitset::Cursor& tree) {
  const std::optional<std::size_t> count = sweep.run(tree.residue(), UINT64_MAX, true);
  if (!count) return std::nullopt;
  std::vector<Options> solutions(*count, Options(tree.taken().begin(), tree.taken().end()));
  for (std::size_t index = 0; index < *count; ++index) {
    sweep.append_options(index, solutions[index]);
    std::ranges::sort(solutions[index]);
  }
  return solutions;
}

// All those under the cursor, in the order of the tree.
void gather(bitset::Cursor& tree, std::vector<Options>& solutions) {
  const Fork fork = tree.fork();
  if (fork.solved) {
    const std::span<const std::uint32_t> taken = tree.taken();
    std::ranges::sort(solutions.emplace_back(taken.begin(), taken.end()));
  }
  for (std::uint32_t branch = 0; branch < fork.branches; ++branch) {
    tree.descend(branch);
    gather(tree, solutions);
    tree.ascend();
  }
}

std::vector<Options> solutions_of(bitset::Cursor& tree, const Restriction& restriction) {
  std::vector<Options> solutions;
  tree.start(restriction);
  gather(tree, solutions);
  return solutions;
}

// Also asks for some uncoloured secondary items to be covered.
Restriction random_restriction(Random& random, const Example& example, const Columns& columns) {
  Restriction restriction =
      DecisionIndex(example.model, example.matrix).restriction(random_part(random, example));
  for (std::uint32_t item = example.matrix.primary_count; item < example.matrix.items.size();
       ++item) {
    if (columns.colour_count(item) == 0 && random.below(2 * example.matrix.items.size()) == 0) {
      restriction.promoted.push_back(item);
    }
  }
  return restriction;
}

}  // namespace

TEST_CASE("sweeps and frontier counts agree with brute force, and kernels with each other") {
  std::size_t solvable = 0, sweeps = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Example example = random_example(random, seed % 4 == 0);
    const Columns columns(example.matrix);
    const Restriction restriction = random_restriction(random, example, columns);
    const std::vector<Options> expected = brute_force(example.matrix, restriction);
    solvable += !expected.empty();
    REQUIRE(shown(count_by_items(example.matrix, restriction, kRoomy)) ==
            std::to_string(expected.size()));

    bitset::Tree tree(columns);
    tree.start(restriction);
    if (tree.fork().branches == 0) continue;
    std::set<std::pair<std::optional<std::vector<Options>>, Work>> outcomes;
    for (const Kernels* kernels : all_kernels()) {
      bitset::Sweep sweep(columns, *kernels);
      const auto solutions = swept(sweep, tree);
      outcomes.emplace(solutions, sweep.work());
      if (!solutions) continue;
      ++sweeps;
      REQUIRE(sorted(*solutions) == expected);
      REQUIRE(sweep.run(tree.residue(), UINT64_MAX, false) == expected.size());
    }
    REQUIRE(outcomes.size() == 1);
  }
  CHECK(solvable > 130);
  CHECK(sweeps > 160 * all_kernels().size());
}

TEST_CASE("explore gives the solutions of a part in the order of the tree, in turns of any size") {
  for (std::uint64_t seed = 1000; seed < 1120; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Example example = random_example(random, seed % 4 == 0);
    const Compiled compiled(example);
    const auto search =
        compiled.search(all_kernels()[seed % all_kernels().size()], random.below(80));
    for (const Part& part : {random_part(random, example), Part()}) {
      const std::vector<Options> in_order = walked(*search, part);
      REQUIRE(sorted(in_order) == brute_force(example.matrix, compiled.index.restriction(part)));
      for (const Work budget : {Work{1}, Work{3'000}, Work{UINT64_MAX}}) {
        REQUIRE(counted(*search, part, budget) == Integer(in_order.size()));
        REQUIRE(listed(*search, part, budget, budget != 1 && seed % 2 == 0) == in_order);
      }
    }
  }
}

TEST_CASE("the dense tree agrees with brute force from one restriction after another") {
  std::size_t solvable = 0, tallied = 0;
  for (std::uint64_t seed = 4000; seed < 4400; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Example example =
        seed % 2 == 0 ? random_example(random, seed % 8 == 0) : crowded_example(random, 6, 24);
    const Columns columns(example.matrix);
    bitset::DenseTree tree(columns, *all_kernels()[seed / 2 % all_kernels().size()]);
    for (int run = 0; run < 2; ++run) {
      const Restriction restriction = random_restriction(random, example, columns);
      const std::vector<Options> expected = brute_force(example.matrix, restriction);
      solvable += !expected.empty();
      tallied += !expected.empty() && bitset::Fillers(columns).tally != bitset::kNoIndex;
      REQUIRE(sorted(solutions_of(tree, restriction)) == expected);
    }
  }
  CHECK(solvable > 250);
  CHECK(tallied > 25);
}

TEST_CASE("the dense tree loses nothing in narrower frames, nor by dropping options or sweeping") {
  std::size_t solutions = 0;
  for (std::uint64_t seed = 5000; seed < 5040; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Example example = crowded_example(random, 16, 150 + 40 * (seed % 7));
    const Compiled compiled(example);
    const Part part = random_part(random, example);
    const std::vector<Options> expected = sorted(walked(*compiled.search(), part));
    solutions += expected.size();
    const std::vector<Options> in_order = walked(*compiled.search(all_kernels()[0], 0, true), part);
    REQUIRE(sorted(in_order) == expected);
    const std::size_t reach = random.below(100);
    std::set<Work> works;
    for (const Kernels* kernels : all_kernels()) {
      const auto search = compiled.search(kernels, reach, true);
      REQUIRE(counted(*search, part, 1'000'000) == Integer(expected.size()));
      works.insert(search->work());
      search->start({});
      REQUIRE(listed(*search, part, seed % 2 == 0 ? 3'000 : UINT64_MAX, true) == in_order);
    }
    REQUIRE(works.size() == 1);
  }
  CHECK(solutions > 1000);
}

TEST_CASE("the dense tree is right where it cannot keep the allies of every option") {
  Random random(6000);
  const Example example = crowded_example(random, 16, 12'000);
  const Columns columns(example.matrix);
  bitset::DenseTree dense(columns, *all_kernels().back());
  bitset::Tree sparse(columns);
  std::size_t solutions = 0;
  for (int run = 0; run < 4; ++run) {
    const Restriction restriction{
        .ruled_out = indices_where(example.matrix.option_count(),
                                   [&](std::uint32_t) { return random.below(25) != 0; })};
    const std::vector<Options> expected = sorted(solutions_of(sparse, restriction));
    solutions += expected.size();
    REQUIRE(sorted(solutions_of(dense, restriction)) == expected);
  }
  CHECK(solutions > 10);
}

TEST_CASE("a search that learns to sweep does the same on every instruction set") {
  // OEIS A000170 and A004003.
  for (const auto& [example, count] :
       {std::pair(queens(10), 724), std::pair(tilings(6, 6, kDominoes), 6728)}) {
    const Compiled compiled(example);
    const auto plain = compiled.search();
    const std::vector<Options> in_order = walked(*plain, {});
    std::set<Work> works;
    for (const Kernels* kernels : all_kernels()) {
      const auto search = compiled.search(kernels);
      CHECK(counted(*search, {}, 1'000'000) == Integer(count));
      CHECK(search->work() < plain->work() / 2);
      CHECK((listed(*search, {}, 1'000'000) == in_order));
      works.insert(search->work());
    }
    CHECK(works.size() == 1);
  }
}

TEST_CASE("traps for walled-in cells lose no tiling") {
  const Example example = tilings(6, 9,
                                  {{{0, 0}, {1, 0}, {0, 1}},
                                   {{0, 0}, {1, 0}, {1, 1}},
                                   {{0, 0}, {0, 1}, {1, 1}},
                                   {{1, 0}, {0, 1}, {1, 1}}});
  const Compiled compiled(example);
  const auto plain = compiled.search();
  const std::size_t expected = walked(*plain, {}).size();
  CHECK(layered_count(example) == std::to_string(expected));
  for (const Kernels* kernels : all_kernels()) {
    bitset::Tree tree(compiled.columns);
    tree.start({});
    CHECK(bitset::Sweep(compiled.columns, *kernels).run(tree.residue(), UINT64_MAX, false) ==
          expected);
  }
}

TEST_CASE("a branch's choice describes its subtree") {
  for (std::uint64_t seed = 2000; seed < 2100; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Example example = random_example(random, false);
    const Compiled compiled(example);
    const auto search = compiled.search();
    search->start({});
    for (std::uint32_t branch = 0; branch < search->fork().branches; ++branch) {
      const Restriction restriction =
          compiled.index.restriction({search->choice(branch).value_or(Choice())});
      search->descend(branch);
      REQUIRE(search->explore(UINT64_MAX, nullptr).solutions ==
              Integer(brute_force(example.matrix, restriction).size()));
      search->ascend();
    }
  }
}

TEST_CASE("the batch search agrees with brute force from one part after another") {
  std::size_t special = 0;
  for (std::uint64_t seed = 3000; seed < 3120; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Example example = random_example(random, seed % 6 != 0);
    const Compiled compiled(example);
    const std::unique_ptr<Engine> engine = make_bitset(compiled.problem, example.matrix);
    const std::unique_ptr<Search> search = engine->make_batch_search();
    special += dynamic_cast<bitset::BatchSearch*>(search.get()) != nullptr;
    for (int run = 0; run < 3; ++run) {
      const Part part = random_part(random, example);
      REQUIRE(sorted(listed(*search, part, 2'000, true)) ==
              brute_force(example.matrix, compiled.index.restriction(part)));
    }
  }
  CHECK(special >= 100);
}

TEST_CASE("frontier counts are exact at any size, however the cells are numbered") {
  // OEIS A004003.
  CHECK(layered_count(tilings(12, 12, kDominoes)) == "53060477521960000");

  // A strip of 2 by n has Fibonacci(n + 1) tilings.
  Integer shorter = 1, strip = 1;
  for (int length = 1; length < 3000; ++length) shorter = std::exchange(strip, strip + shorter);
  CHECK(layered_count(tilings(2, 3000, kDominoes)) == strip.str());
  CHECK(layered_count(tilings(3000, 2, kDominoes)) == strip.str());
  // So has a row of n cells that may stay bare.
  CHECK(layered_count(tilings(3000, 1, kDominoes, true)) == strip.str());
}

TEST_CASE("a frontier count gives up within its limits") {
  const Example example = tilings(12, 12, kDominoes);
  CHECK(layered_count(example, {.bytes = 4096}) == "no");
  CHECK(layered_count(example, {.bytes = kRoomy.bytes, .budget = 100'000}) == "more");
  Stop stop;
  stop.request();
  CHECK(layered_count(example, {.bytes = kRoomy.bytes, .stop = &stop}) == "no");

  const CountProgress too_wide = count_by_items(tilings(100, 100, kDominoes).matrix, {}, kRoomy);
  CHECK(too_wide.state == CountState::GaveUp);
  CHECK(too_wide.states < 1'000'000);
}

TEST_CASE("a tree a hundred thousand deep costs about its depth") {
  const Example example = tilings(100'000, 1, {{{0, 0}}});
  const Compiled compiled(example);
  const auto search = compiled.search();
  CHECK(counted(*search, {}, UINT64_MAX) == Integer(1));
  CHECK(search->work() < 100'000 * 2'000);
}

}  // namespace pzl::testing
