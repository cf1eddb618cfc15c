#include <algorithm>

#include "base/lists.hpp"
#include "engine/cover/bitset/batch/lane_plan.hpp"
#include "engine/cover/bitset/batch/lane_search.hpp"
#include "engine/cover/bitset/vector/kernels.hpp"
#include "tests/support/catch.hpp"
#include "tests/unit/bitset/matrices.hpp"

namespace pzl::testing {
namespace {

using bitset::LanePlan;
using bitset::LaneSearch;
using LaneEnd = LaneSearch::Finding::End;

std::vector<bool> lane_widths() {
  if (bitset::available_kernels().size() == 1) return {false};
  return {false, true};
}

// Some solutions are planted, and their options share items in all sorts of ways.
Example overlapping_example(Random& random) {
  Example example;
  const auto primaries = static_cast<std::uint32_t>(1 + random.below(12));
  const std::uint64_t secondaries = random.below(5), length = 2 + random.below(3);
  for (std::uint32_t item = 0; item < primaries; ++item) example.add_primary();
  for (std::uint32_t item = 0; item < secondaries; ++item) example.add_secondary();
  for (std::uint64_t planted = random.below(9); planted > 0; --planted) {
    std::vector<std::vector<Entry>> options(1 + primaries / length);
    for (std::uint32_t item = 0; item < primaries + secondaries; ++item) {
      if (random.below(item < primaries ? 20 : 2) == 0) continue;
      options[random.below(options.size())].push_back({item});
    }
    for (const std::vector<Entry>& entries : options) {
      if (!entries.empty() && entries.front().item < primaries) example.add_option(entries);
    }
  }
  return example;
}

// Tries each option for the first open item. The general brute force would take too long.
void list_covers(const Matrix& matrix, unsigned used, Options taken, std::vector<Options>& covers) {
  const unsigned first = std::countr_one(used);
  if (first >= matrix.primary_count) {
    std::ranges::sort(taken);
    return covers.push_back(taken);
  }
  taken.emplace_back();
  for (std::uint32_t option = 0; option < matrix.option_count(); ++option) {
    if (matrix.entries_of(option).front().item != first) continue;
    unsigned items = 0;
    for (const Entry& entry : matrix.entries_of(option)) items |= 1U << entry.item;
    taken.back() = option;
    if ((items & used) == 0) list_covers(matrix, used | items, taken, covers);
  }
}

std::vector<Options> agreeing(const std::vector<Options>& solutions, const Part& part) {
  return filtered(solutions, [&](const Options& solution) {
    return std::ranges::all_of(part, [&](const Choice& choice) {
      const bool taken = std::ranges::binary_search(solution, choice.slot.index);
      return (taken == (choice.value == 1)) != choice.denied;
    });
  });
}

LaneSearch::Finding count_whole(LaneSearch& search, Work budget = UINT64_MAX,
                                const Stop& stop = Stop::never()) {
  return search.count(std::vector<Part>(1), UINT64_MAX, budget, stop).front();
}

TEST_CASE("lanes agree with brute force, with few parts or many, at any limit and budget") {
  std::size_t with_groups = 0, ends[3] = {};
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Example example = overlapping_example(random);
    REQUIRE(LanePlan::fits(example.matrix));
    with_groups += LanePlan(example.matrix).fact_count() > example.matrix.option_count();
    std::vector<Options> all;
    list_covers(example.matrix, 0, {}, all);
    std::ranges::sort(all);
    for (const bool wide : lane_widths()) {
      LaneSearch search(example.model, example.matrix, wide);
      for (const std::size_t size : {1, seed % 8 == 0 ? 300 : 20, 3}) {
        std::vector<Part> parts(size);
        for (Part& part : parts) part = random_part(random, example);
        const std::uint64_t limit = random.below(2) == 0 ? UINT64_MAX : 1 + random.below(4);
        const Work budget = random.below(4) == 0 ? random.below(200) : UINT64_MAX;
        const auto findings = search.count(parts, limit, budget, Stop::never());
        for (std::size_t part = 0; part < size; ++part) {
          const LaneSearch::Finding found = findings[part];
          ++ends[static_cast<int>(found.end)];
          if (found.end == LaneEnd::Unfinished && budget != UINT64_MAX) continue;
          const std::vector<Options> expected = agreeing(all, parts[part]);
          REQUIRE(found.end == (expected.size() < limit ? LaneEnd::Whole : LaneEnd::AtLimit));
          REQUIRE(found.solutions == std::min<std::uint64_t>(expected.size(), limit));
          if (expected.empty()) continue;
          REQUIRE(std::ranges::binary_search(expected, options_in(search.solution(part))));
        }
      }
    }
  }
  CHECK(with_groups >= 80);
  CHECK(std::ranges::min(ends) >= 50);
}

TEST_CASE("lanes share out one large tree, which is the same at any width") {
  const Example example = queens(9);
  std::vector<std::uint64_t> nodes;
  for (const bool wide : lane_widths()) {
    LaneSearch search(example.model, example.matrix, wide);
    CHECK(count_whole(search).solutions == 352);  // OEIS A000170.
    nodes.push_back(search.nodes());
    CHECK(count_whole(search, 1000).end == LaneEnd::Unfinished);
    Stop stop;
    stop.request();
    CHECK(count_whole(search, UINT64_MAX, stop).end == LaneEnd::Unfinished);
    CHECK(count_whole(search).solutions == 352);
  }
  CHECK(nodes.front() == nodes.back());
}

TEST_CASE("lanes leave a part whose branches would take too much memory") {
  Example example;
  for (int item = 0; item < 1500; ++item) {
    example.add_option({{example.add_primary()}});
    example.add_option({{example.matrix.primary_count - 1}});
  }
  // Enough parts for every lane, so that none takes over a branch.
  LaneSearch search(example.model, example.matrix, false);
  const auto findings = search.count(std::vector<Part>(128), 1, UINT64_MAX, Stop::never());
  CHECK(findings.front().end == LaneEnd::Unfinished);
}

TEST_CASE("locked candidates need no branch") {
  // No item has a sole option, but each needs item 3.
  Example example;
  for (int item = 0; item < 3; ++item) example.add_primary();
  example.add_secondary();
  for (const std::uint32_t item : {0, 0, 1, 1, 2, 2}) example.add_option({{item}, {3}});
  for (const bool wide : lane_widths()) {
    LaneSearch search(example.model, example.matrix, wide);
    const LaneSearch::Finding found = count_whole(search);
    CHECK(found.end == LaneEnd::Whole);
    CHECK(found.solutions == 0);
    CHECK(search.nodes() == 1);
  }
}

TEST_CASE("lanes decline colours, ranges and optional cells") {
  Example coloured, ranged;
  coloured.add_primary();
  coloured.add_option({{0}, {coloured.add_secondary(), 1}});
  ranged.add_option({{ranged.add_primary(1, 2)}});
  CHECK_FALSE(LanePlan::fits(coloured.matrix));
  CHECK_FALSE(LanePlan::fits(ranged.matrix));
  CHECK_FALSE(LanePlan::fits(tilings(2, 1, {{{0, 0}}}, true).matrix));
}

}  // namespace
}  // namespace pzl::testing
