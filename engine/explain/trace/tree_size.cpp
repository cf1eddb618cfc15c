#include "engine/explain/trace/tree_size.hpp"

#include <algorithm>

#include "base/hash.hpp"

namespace pzl {
namespace {

// Passes on the moves of the cursor and nothing else, so `explore` takes them one at a time.
class NodeByNode : public Search {
 public:
  NodeByNode(Search& inner, const Stop& stop) : inner_(inner), stop_(stop) {}

  void start(const Part& part) override { inner_.start(part); }
  Fork fork() override {
    stop_.throw_if_requested();
    ++forks_;
    return inner_.fork();
  }
  void descend(std::uint32_t branch) override { inner_.descend(branch); }
  void ascend() override { inner_.ascend(); }
  const Assignment& solution() override { return inner_.solution(); }
  Work work() const override { return inner_.work() + forks_; }

 private:
  Search& inner_;
  const Stop& stop_;
  Work forks_ = 0;  // Every node costs something, so every budget runs out.
};

// Knuth's estimate: follow a random path, and let each node on it stand for its siblings. A weak
// search kills most branches at once, and blind paths would hardly ever get deep. So each step
// looks at the children first, and goes on to one that is alive. Returns the work of jumping
// among a great many branches, which a search, taking them in order, neither does nor counts.
Work add_random_path(Search& search, Random& random, TreeSize& sum) {
  constexpr std::uint32_t kMostLooks = 64;
  long double weight = 1;
  std::size_t depth = 0;
  Work jumping = 0;
  std::vector<std::uint32_t> alive;
  for (std::uint32_t branches = search.fork().branches; branches > 0; ++depth) {
    const std::uint32_t looks = std::min(branches, kMostLooks);
    const Work before = search.work();
    alive.clear();
    for (std::uint32_t look = 0; look < looks; ++look) {
      const auto branch =
          looks == branches ? look : static_cast<std::uint32_t>(random.below(branches));
      search.descend(branch);
      if (search.fork().branches > 0) alive.push_back(branch);
      search.ascend();
    }
    if (looks < branches) jumping += branches;
    weight *= static_cast<long double>(branches) / looks;
    sum.nodes += weight * looks;
    sum.work += weight * (search.work() - before);
    if (alive.empty()) break;
    weight *= alive.size();
    search.descend(alive[random.below(alive.size())]);
    branches = search.fork().branches;
  }
  for (; depth > 0; --depth) search.ascend();
  return jumping;
}

TreeSize sampled_size(Search& search) {
  const Work before = search.work();
  Random random(0);
  TreeSize sum{false};
  long double paths = 0;
  for (Work jumping = 0; search.work() - before + jumping < kWorkPerSecond / 4; ++paths) {
    jumping += add_random_path(search, random, sum);
  }
  return {false, 1 + sum.nodes / paths, 0, sum.work / paths};
}

TreeSize counted_size(Search& search, Work budget) {
  const Stretch part = search.explore(budget, nullptr);
  return {part.rest.empty(), static_cast<long double>(part.nodes), part.solutions.to_double(),
          static_cast<long double>(part.work)};
}

}  // namespace

TreeSize measure_tree(const OpenEngine& engine, Work patience, const Stop& stop) {
  const std::unique_ptr<Search> inner = engine.make_search();
  NodeByNode search(*inner, stop);
  search.start({});
  TreeSize counted = counted_size(search, kWorkPerSecond / 10);
  if (counted.exact) return counted;
  const TreeSize estimate = sampled_size(search);
  if (estimate.work < patience) counted = counted_size(search, 2 * patience);
  // An estimate that falls short of what was really counted is known to be wrong.
  return counted.exact || counted.nodes > estimate.nodes ? counted : estimate;
}

Stretch count_subtree(Search& search, Work budget, const Stop& stop) {
  return NodeByNode(search, stop).explore(budget, nullptr);
}

}  // namespace pzl
