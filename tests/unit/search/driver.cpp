// The drivers, on a made-up tree whose solutions a plain recursion lists.
#include <algorithm>
#include <cmath>

#include "base/hash.hpp"
#include "dsl/load.hpp"
#include "engine/search/exploration.hpp"
#include "engine/solve/estimate.hpp"
#include "tests/support/catch.hpp"

namespace pzl {
namespace {

constexpr std::size_t kTreeDepth = 11;

// Lopsided: a node has 0 to 4 branches, by a hash of its path.
Fork made_up_fork(const Assignment& path) {
  std::uint64_t hash = 0;
  for (const SlotValue step : path) hash = hash_onto(hash, step);
  if (path.size() == kTreeDepth) return {hash % 3 != 0, 0};
  return {false, path.size() < 3 ? 3 : static_cast<std::uint32_t>(hash % 5)};
}

void list_by_recursion(Assignment& path, std::vector<Assignment>& found) {
  const Fork fork = made_up_fork(path);
  if (fork.solved) found.push_back(path);
  for (std::uint32_t branch = 0; branch < fork.branches; ++branch) {
    path.push_back(branch);
    list_by_recursion(path, found);
    path.pop_back();
  }
}

class MadeUpSearch : public Search {
 public:
  void start(const Part& part) override { path_ = {part.at(0).value}; }
  Fork fork() override { return made_up_fork(path_); }
  void descend(std::uint32_t branch) override {
    path_.push_back(branch);
    // Turns are then a few dozen nodes long, so that work changes hands all the time.
    work_ += kTurnWork / 40;
  }
  void ascend() override { path_.pop_back(); }
  const Assignment& solution() override { return path_; }
  Work work() const override { return work_; }

 private:
  Assignment path_;
  Work work_ = 0;
};

struct MadeUpEngine : Engine {
  std::string name() const override { return "made up"; }
  std::unique_ptr<Search> make_search() const override { return std::make_unique<MadeUpSearch>(); }
};

}  // namespace

TEST_CASE("any number of threads, paused at any time, gives every solution in order", "[threads]") {
  std::vector<Job> jobs;
  std::vector<Assignment> expected;
  for (SlotValue root = 0; root < 5; ++root) {
    jobs.push_back({{{SlotId(0), root}}});
    Assignment path = {root};
    list_by_recursion(path, expected);
  }
  REQUIRE(expected.size() > 1000);

  const MadeUpEngine engine;
  const unsigned threads = GENERATE(1, 2, 7);
  const Work budget = GENERATE(kTurnWork / 7, 20 * kTurnWork, Work{UINT64_MAX});
  const bool lists = GENERATE(false, true);
  std::vector<Assignment> seen;
  Exploration::Options options;
  if (lists) {
    options.visit = [&](const Assignment& solution) {
      seen.push_back(solution);
      return true;
    };
  }
  Exploration exploration(engine, jobs, options);
  while (exploration.run(budget, threads) == Exploration::Status::Paused) {
  }
  CHECK(exploration.tallies().total.found == expected.size());
  CHECK(exploration.tallies().whole == jobs.size());
  CHECK(std::abs(exploration.share_done() - 1) < 1e-6);
  CHECK(seen == (lists ? expected : std::vector<Assignment>()));
}

// The claim is 19 in 20. The effort is cut so far that none of the counts finishes.
TEST_CASE("the truth lies inside an estimate's error bar about as often as it claims") {
  int estimates = 0;
  int covered = 0;
  int bounded = 0;
  for (const EmbeddedFile& file : bundled_files()) {
    if (!file.path.starts_with("puzzles/")) continue;
    const Loaded loaded = load({"bundled", std::string(file.text), std::string(file.path), true});
    const auto plain = std::ranges::find_if(loaded.expectations, [](const Expectation& line) {
      return line.count && line.settings.empty() && !line.up_to;
    });
    if (plain == loaded.expectations.end()) continue;
    if (loaded.model.objective || loaded.model.has_helpers()) continue;
    const long double truth = plain->count->to_double();
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
      const SolveOptions options{.up_to = loaded.model.up_to, .memo = false};
      Compiled puzzle(loaded.model, Stop::never());
      const Estimate estimate = estimate_count(puzzle, options, {seed, 1'000'000, 30'000'000});
      if (estimate.exact) break;
      ++estimates;
      bounded += estimate.solutions.high.has_value();
      covered += estimate.solutions.low <= truth * 1.000001L &&
                 truth <= estimate.solutions.high.value_or(truth) * 1.000001L;
    }
  }
  INFO(covered << " of " << estimates);
  REQUIRE(estimates >= 30);
  CHECK(covered >= 0.9 * estimates);
  // Most of these puzzles have a handful of solutions, of which so small a sample says nothing.
  CHECK(bounded >= 0.25 * estimates);
}

}  // namespace pzl
