#include "engine/normal/rule_graph.hpp"

#include <algorithm>
#include <numeric>

#include "base/hash.hpp"
#include "tests/support/catch.hpp"

namespace pzl {
namespace {

// The edges of a grid whose cells, and the edges themselves, are numbered at random.
std::vector<Scope> shuffled_grid(std::size_t width, std::size_t height, Random& random) {
  const auto shuffle = [&](auto& list) {
    for (std::size_t at = 1; at < list.size(); ++at)
      std::swap(list[at], list[random.below(at + 1)]);
  };
  std::vector<std::size_t> names(width * height);
  std::iota(names.begin(), names.end(), 0);
  shuffle(names);
  std::vector<Scope> edges;
  for (std::size_t cell = 0; cell < names.size(); ++cell) {
    const SlotId here(names[cell]);
    if (cell % width > 0) edges.push_back({here, SlotId(names[cell - 1])});
    if (cell >= width) edges.push_back({here, SlotId(names[cell - width])});
  }
  shuffle(edges);
  return edges;
}

// The most cells at any time that are filled and have a neighbour that is not.
int widest_frontier(const std::vector<SlotId>& order, const std::vector<Scope>& edges) {
  std::vector<std::size_t> depths(order.size());
  for (std::size_t depth = 0; depth < order.size(); ++depth) depths[order[depth]] = depth;
  std::vector<std::size_t> needed_until = depths;
  for (const Scope& edge : edges) {
    for (const SlotId end : edge) {
      needed_until[end] = std::max({needed_until[end], depths[edge[0]], depths[edge[1]]});
    }
  }
  std::vector<int> frontier(order.size(), 1);
  for (const std::size_t depth : needed_until) --frontier[depth];
  std::partial_sum(frontier.begin(), frontier.end(), frontier.begin());
  return *std::max_element(frontier.begin(), frontier.end());
}

TEST_CASE("Groups join the slots that share a rule") {
  const auto slots = [](std::initializer_list<std::size_t> indices) {
    Scope scope;
    for (const std::size_t index : indices) scope.emplace_back(index);
    return scope;
  };
  CHECK(independent_groups(6, {slots({4, 2}), slots({}), slots({0, 5, 5}), slots({2, 1})}) ==
        std::vector{slots({0, 5}), slots({1, 2, 4}), slots({3})});
  CHECK(independent_groups(0, {}).empty());
}

TEST_CASE("The closing order crosses a strip the short way, however it is numbered") {
  const int width = GENERATE(2, 4, 7);
  const int height = GENERATE(8, 200);
  Random random(width * height);
  const std::vector<Scope> edges = shuffled_grid(width, height, random);
  std::vector<SlotId> order =
      closing_order(width * height, edges, std::vector<double>(edges.size(), 2));
  CHECK(widest_frontier(order, edges) <= width + 1);

  std::sort(order.begin(), order.end());
  CHECK(std::unique(order.begin(), order.end()) - order.begin() == width * height);
}

}  // namespace
}  // namespace pzl
