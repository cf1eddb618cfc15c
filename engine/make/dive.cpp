#include "engine/make/dive.hpp"

#include <algorithm>

namespace pzl {
namespace {

// A node on the path.
struct DiveLevel {
  std::uint32_t left = 0;            // How many branches are still to be tried.
  std::vector<std::uint32_t> tried;  // Ascending.

  std::uint32_t take(std::size_t place) {
    auto branch = static_cast<std::uint32_t>(place);
    auto later = tried.begin();
    for (; later != tried.end() && *later <= branch; ++later) ++branch;
    tried.insert(later, branch);
    --left;
    return branch;
  }
};

}  // namespace

// Where equal values make regions, a long range of values is mostly one of sizes, and an even draw
// would give the board to a few giants. So each value past the first few is rarer than the last.
std::size_t draw_value(const Model& model, SlotId slot, std::size_t count, Random& random) {
  constexpr std::size_t kCommon = 6;
  if (model.regions != Regions::ByValue || slot >= model.cells.size() || count <= kCommon)
    return random.below(count);
  std::size_t place = random.below(kCommon);
  while (random.below(4) == 0) place += random.below(4);
  return place % count;
}

Attempt dive(const Compiled& puzzle, Search& search, std::uint64_t patience, Work deadline,
             Random& random) {
  const Model& model = puzzle.model();
  std::vector<DiveLevel> path;
  std::size_t deepest = 0, retreat = 2;
  std::uint64_t dead_ends = 0;
  bool has_skipped = false;
  while (true) {
    puzzle.stop().throw_if_requested();
    const Fork fork = search.fork();
    if (fork.solved) return {search.solution()};
    if (search.work() >= deadline) return {.gave_up = true};
    path.push_back({fork.branches});
    if (path.size() > deepest) {
      deepest = path.size();
      retreat = 2;
      dead_ends = 0;
    }
    if (fork.branches == 0 && ++dead_ends > patience) {
      retreat *= 2;
      if (retreat >= path.size()) return {.gave_up = true};
      for (DiveLevel& level : std::span(path).last(retreat)) level.left = 0;
      dead_ends = 0;
      has_skipped = true;
    }
    for (; path.back().left == 0; search.ascend()) {
      path.pop_back();
      if (path.empty()) return {.gave_up = has_skipped};
    }
    const std::optional<Choice> first = search.choice(0);
    const std::uint32_t left = path.back().left;
    search.descend(path.back().take(first ? draw_value(model, first->slot, left, random)
                                          : random.below(left)));
  }
}

}  // namespace pzl
