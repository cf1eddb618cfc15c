#include "engine/explain/trace/tree_size.hpp"

#include <cmath>

#include "engine/search/estimator.hpp"

namespace pzl {
namespace {

constexpr std::uint32_t kSampleLooks = 64;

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

TreeSize sampled_size(Search& search) {
  Sample sample;
  sample.extend(search, kWorkPerSecond / 4, {.looks = kSampleLooks});
  return {false, sample.nodes(), 0, sample.work()};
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

long double estimate_subtree(Search& search, Work budget, const Stop& stop) {
  Sample sample;
  sample.extend(search, budget, {.looks = kSampleLooks, .budget = budget, .stop = &stop});
  return sample.dives() > 0 ? sample.nodes() : NAN;
}

}  // namespace pzl
