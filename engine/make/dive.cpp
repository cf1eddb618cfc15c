#include "engine/make/dive.hpp"

namespace pzl {
namespace {

Attempt dive_once(Search& search, Random& random, std::uint64_t dead_ends, const Stop& stop) {
  std::vector<std::uint32_t> untried;  // The branches of each node on the path, one after another.
  std::vector<std::size_t> starts;
  while (true) {
    const Fork fork = search.fork();
    if (fork.solved) return {search.solution()};
    if (fork.branches == 0 && dead_ends-- == 0) return {.gave_up = true};
    stop.throw_if_requested();
    starts.push_back(untried.size());
    for (std::uint32_t branch = 0; branch < fork.branches; ++branch) untried.push_back(branch);
    while (starts.back() == untried.size()) {
      starts.pop_back();
      if (starts.empty()) return {};
      search.ascend();
    }
    std::swap(untried.back(),
              untried[starts.back() + random.below(untried.size() - starts.back())]);
    search.descend(untried.back());
    untried.pop_back();
  }
}

}  // namespace

Attempt dive_at_random(Search& search, const Part& part, Random& random, Work budget,
                       const Stop& stop) {
  const Work before = search.work();
  for (std::uint64_t dead_ends = 64; search.work() - before < budget; dead_ends += dead_ends / 4) {
    search.start(part);
    Attempt attempt = dive_once(search, random, dead_ends, stop);
    if (!attempt.gave_up) return attempt;
  }
  return {.gave_up = true};
}

}  // namespace pzl
