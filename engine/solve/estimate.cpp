#include "engine/solve/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/search/estimator.hpp"
#include "engine/search/survey.hpp"
#include "engine/solve/total.hpp"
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

  // Subtree sizes are so skewed that a run of samples is usually too low and too steady. So the bar
  // is drawn on a log scale, and reaches further up the fewer samples carry the sum. It has no top
  // if they are very few, or if it falls short of what is `known` to be there.
  Interval interval(long double known) const {
    constexpr long double kDeviations = 2.2L, kFewestCarriers = 5;
    if (sum_ == 0) return {known, known};
    const long double mean = sum_ / count_, carriers = sum_ / squares_ * sum_;
    const long double spread = std::max(0.0L, 1 / carriers - 1 / count_);
    const long double error = kDeviations * std::sqrt(spread * count_ / (count_ - 1));
    Interval bar{std::max(known, mean), std::max(known, mean * std::exp(-error))};
    if (carriers >= kFewestCarriers && mean >= known)
      bar.high = mean * std::exp(error + 4 * spread);
    return bar;
  }

 private:
  // Its square still fits, wherever long double is wider than double.
  static inline const long double kLargest =
      std::sqrt(std::numeric_limits<long double>::max()) / 1e9L;

  long double count_ = 0, sum_ = 0, squares_ = 0;
};

struct Passes {
  Spread solutions, work;
  std::uint64_t count = 0;
  Work spent = 0;
};

// The first passes only find how wide a pass may be, and are not counted.
Passes make_passes(Survey& survey, Work budget, long double worth) {
  constexpr std::uint64_t kFewest = 8, kWanted = 32, kMost = 100'000, kFirst = 4, kMostToWiden = 40;
  const double wanted = static_cast<double>(budget) / kWanted;
  double width = wanted / 65536, widths = 0, spent = 0;
  Passes passes;
  try {
    for (std::uint64_t made = 1;
         passes.count < kFewest || (passes.spent < budget && passes.count < kMost); ++made) {
      const Survey::Pass pass = survey.pass(width);
      widths += width;
      spent += static_cast<double>(pass.spent + 1);
      const double room = pass.is_whole ? 1 : wanted * widths / spent / width;
      width = std::min(width * std::min(room, 4.0), wanted);
      const bool is_narrow = made <= kFirst || (room > 2 && width < wanted);
      if (passes.count == 0 && is_narrow && made < kMostToWiden) continue;
      passes.solutions.add(pass.solutions * worth);
      passes.work.add(pass.work);
      passes.spent += pass.spent;
      ++passes.count;
    }
  } catch (const Stopped&) {
    if (passes.count < 2) throw;
  }
  return passes;
}

}  // namespace

Estimate estimate_count(Compiled& puzzle, const SolveOptions& options,
                        const EstimateOptions& effort) {
  require_one_tree(puzzle.model(), options.engine, "--estimate");
  SolveOptions alone = options;
  alone.threads = 1;
  alone.on_progress = {};
  alone.effort = effort.for_counting;
  const Stopwatch counting;
  const Outcome outcome = count_solutions(puzzle, alone);
  const long double seen = outcome.count.to_double(), waited = counting.seconds();
  if (outcome.status != Outcome::Status::Stopped) {
    return {outcome, {seen, seen, seen}, {waited, waited, waited}, 0, outcome.engine};
  }

  // The tree is the one that the count would search.
  alone.effort = UINT64_MAX;
  Query query(alone);
  const SymmetryPlan plan(puzzle, alone);
  Opening opening;
  if (plan.respected) {
    opening = open_total(puzzle, query, plan, static_cast<double>(effort.for_counting) / 8);
  }
  std::vector<Job> jobs = plan.respected ? jobs_of(opening.cut) : plan.jobs_by_class();
  if (jobs.empty()) jobs = {{options.forced}};
  query.options.memo = false;
  const Method method = [&] {
    Schedule schedule(puzzle, query, {jobs});
    schedule.settle(static_cast<double>(effort.for_sampling) / 16);
    return schedule.leader();
  }();

  // Leaves room for some thousands of subtrees.
  Survey::Options how{effort.for_sampling / 4096, {}, !plan.respected, effort.seed, &puzzle.stop()};
  if (plan.may_have_symmetric_solutions()) {
    how.worth = [classes = SolutionClasses(plan.model, all_of(plan.symmetries), plan.forced)](
                    const Assignment& solution) {
      return 1 / static_cast<double>(classes.size(solution));
    };
  }
  const long double worth = how.worth ? 1 : 1.0L / plan.order();
  const std::unique_ptr<Search> search = puzzle.engine(method).make_search();
  search->start(jobs.front().part);
  warm_up(*search);
  Survey survey(*search, jobs, std::move(how));
  const Stopwatch watch;
  const Work before = search->work();
  const Passes passes = make_passes(survey, effort.for_sampling, worth);
  const Work spent = search->work() - before;
  puzzle.ledger().note_saving("sampling");
  puzzle.ledger().note_effort(method_name(method), {spent, 0, watch.seconds()});

  Estimate estimate{
      {}, passes.solutions.interval(seen), {}, passes.count, engine_name(method, options.engine)};
  // A sample is slower than the search itself, and machines are busy at times.
  constexpr long double kQuicker = 3, kSlower = 2;
  const Interval work = passes.work.interval(static_cast<long double>(effort.for_counting) / 4);
  const long double pace = watch.seconds() / static_cast<long double>(spent + 1) / options.threads;
  estimate.may_be_quicker = opening.may_improve || outcome.short_cut < work.value;
  estimate.seconds = {waited + work.value * pace, waited / kQuicker};
  if (!estimate.may_be_quicker) estimate.seconds.low = std::max(waited, work.low * pace) / kQuicker;
  if (work.high) estimate.seconds.high = (waited + *work.high * pace) * kSlower;
  // Work that the sample missed may hold any number of solutions.
  if (!work.high) estimate.solutions.high.reset();
  return estimate;
}

}  // namespace pzl
