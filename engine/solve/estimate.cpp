#include "engine/solve/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/search/estimator.hpp"
#include "engine/solve/schedule.hpp"
#include "engine/solve/symmetry_plan.hpp"
#include "engine/symmetry/classes.hpp"

namespace pzl {
namespace {

class Spread {
 public:
  void add(long double sample) {
    sample = std::min(sample, kLargest);
    ++count_;
    sum_ += sample;
    squares_ += sample * sample;
  }

  long double sum() const { return sum_; }

  // Subtree sizes are so skewed that a run of samples is usually too low and too steady. So the bar
  // is drawn on a log scale, and reaches further up the fewer samples carry the sum.
  Interval interval(long double scale) const {
    if (sum_ == 0) return {};
    const long double mean = sum_ / count_;
    const long double spread = std::max(0.0L, squares_ / sum_ / sum_ - 1 / count_);
    const long double error = std::sqrt(spread * count_ / (count_ - 1));
    return {scale * mean, scale * mean * std::exp(-2 * error),
            scale * mean * std::exp(2 * error + 2 * spread)};
  }

 private:
  // Its square still fits, wherever long double is wider than double.
  static inline const long double kLargest =
      std::sqrt(std::numeric_limits<long double>::max()) / 1e9L;

  long double count_ = 0, sum_ = 0, squares_ = 0;
};

// One sample is a random path in every sector.
class Sampler {
 public:
  Sampler(const SymmetryPlan& plan, const Engine& engine, const EstimateOptions& effort,
          const Stop& stop)
      : random_(effort.seed) {
    // Leaves room for some hundreds of samples.
    const Work small = effort.for_sampling / 8192 / plan.cut.sectors.size();
    for (const Sector& sector : plan.cut.sectors) {
      searches_.push_back(engine.make_search());
      searches_.back()->start(sector.part);
      warm_up(*searches_.back());
      warming_ += searches_.back()->work();
      DiveOptions& options =
          options_.emplace_back(DiveOptions{.small_subtree = small, .stop = &stop});
      if (sector.remaining.empty()) continue;
      options.worth = [classes = SolutionClasses(plan.model, sector.remaining, plan.forced)](
                          const Assignment& solution) {
        return 1 / static_cast<double>(classes.size(solution));
      };
    }
  }

  Dive next() {
    Dive all{.weight = 0};
    for (std::size_t sector = 0; sector < searches_.size(); ++sector) {
      const Dive one = dive(*searches_[sector], random_, options_[sector]);
      all.solutions += one.solutions;
      all.work += one.work;
      all.weight += one.weight;
      all.finished = all.finished && one.finished;
    }
    return all;
  }

  Work spent() const {
    Work work = 0;
    for (const auto& search : searches_) work += search->work();
    return work - warming_;
  }

 private:
  Random random_;
  Work warming_ = 0;
  std::vector<std::unique_ptr<Search>> searches_;
  std::vector<DiveOptions> options_;
};

}  // namespace

Estimate estimate_count(Compiled& puzzle, const SolveOptions& options,
                        const EstimateOptions& effort) {
  constexpr std::uint64_t kFewestSamples = 8;
  constexpr std::uint64_t kMostSamples = 1'000'000;
  SolveOptions alone = options;
  alone.threads = 1;
  alone.on_progress = {};
  alone.effort = effort.for_counting;
  const Stopwatch counting;
  const Outcome outcome = count_solutions(puzzle, alone);
  if (outcome.status != Outcome::Status::Stopped) {
    const long double count = outcome.count.to_double(), seconds = counting.seconds();
    return {outcome, {count, count, count}, {seconds, seconds, seconds}, 0, outcome.engine};
  }

  alone.effort = UINT64_MAX;
  alone.memo = false;
  Query query(alone);
  const SymmetryPlan plan(puzzle, alone);
  const Method method = [&] {
    Schedule schedule(puzzle, query, {plan.jobs_by_class()});
    schedule.settle(static_cast<double>(effort.for_sampling) / 16);
    return schedule.leader();
  }();
  Estimate estimate{.engine = engine_name(method, options.engine)};
  Sampler sampler(plan, puzzle.engine(method), effort, puzzle.stop());
  Spread solutions;
  Spread work;
  Spread weights;
  const Stopwatch watch;
  while (estimate.samples < kFewestSamples ||
         (sampler.spent() < effort.for_sampling && estimate.samples < kMostSamples)) {
    const Dive sample = sampler.next();
    if (!sample.finished || puzzle.stop().requested()) break;
    solutions.add(sample.solutions);
    work.add(sample.work);
    weights.add(sample.weight);
    ++estimate.samples;
  }
  if (estimate.samples < 2) throw Stopped();

  estimate.solutions = solutions.interval(1);
  if (solutions.sum() == 0) {
    // The rule of three: what no sample of n met is met by under 3 in n, 19 times in 20.
    estimate.solutions.high = weights.interval(3.0L / estimate.samples).high;
  }
  for (long double* bound :
       {&estimate.solutions.value, &estimate.solutions.low, &estimate.solutions.high}) {
    *bound = std::max<long double>(*bound, outcome.count.to_double());
  }
  // Stepping through a tree is slower than an engine's own loop, and machines are busy at times.
  constexpr long double kClockSlack = 1.5L;
  estimate.seconds = work.interval(watch.seconds() / static_cast<long double>(sampler.spent() + 1) /
                                   options.threads);
  estimate.seconds.low /= kClockSlack;
  estimate.seconds.high *= kClockSlack;
  puzzle.ledger().note_saving("sampling");
  puzzle.ledger().note_effort(method_name(method), {sampler.spent(), 0, watch.seconds()});
  return estimate;
}

}  // namespace pzl
