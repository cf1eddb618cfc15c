#include "engine/solve/contender.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "engine/search/estimator.hpp"

namespace pzl {
namespace {

class Searching final : public Contender {
 public:
  explicit Searching(Commission asked)
      : puzzle_(asked.puzzle),
        jobs_(asked.jobs),
        lists_(asked.hooks.visit),
        tree_(puzzle_.visible_engine(asked.method), jobs_, std::move(asked.hooks)) {}

  Status run(const Turn& turn) override {
    const Exploration::Status status = tree_.run(as_work(turn.budget), turn.threads);
    if (status == Exploration::Status::Paused) return Status::Paused;
    return status == Exploration::Status::Finished ? Status::Finished : Status::Ended;
  }

  // The first few jobs are taken in turn, as they may be very unlike; the others at random.
  void sample(double budget) override {
    constexpr std::size_t kFewJobs = 4;
    // A dive goes about as deep as the search has.
    if (tree_.resuming_work() > 2 * budget) return;
    // One dive may take several budgets.
    for_samples_ += budget;
    if (for_samples_ < static_cast<double>(on_samples_)) return;
    Search& search = tree_.lend_search();
    const std::size_t jobs = std::min(jobs_.size(), kFewJobs), last_turn = turns_ + jobs;
    const Work all = as_work(budget), each = all / jobs;
    DiveOptions options{
        .looks = 4, .small_subtree = each / 32, .budget = 2 * all, .stop = &puzzle_.stop()};
    for (const Work end = on_samples_ + all; on_samples_ < end && turns_ < last_turn; ++turns_) {
      const std::size_t job = turns_ < kFewJobs || jobs_.size() <= kFewJobs
                                  ? turns_ % jobs_.size()
                                  : scramble(turns_) % jobs_.size();
      options.visits = lists_ || jobs_[job].looks_at_solutions();
      const Work before = search.work();
      search.start(jobs_[job].part);
      const Work starting = search.work() - before;
      on_samples_ += starting + samples_[job].extend(search, each, options);
    }
    long double sum = 0;
    double size = 0;
    dives_ = 0;
    for (const auto& [job, sample] : samples_) {
      sum += sample.work();
      size += jobs_[job].size;
      dives_ += sample.dives();
    }
    sampled_ = static_cast<double>(std::min(sum / size * tree_.size(), 1e30L));
  }

  // The samples are checked against the pace so far. Past its promise, it is believed to need as
  // many times its work again as it has overrun.
  std::optional<Estimate> estimate() const override {
    if (samples_.empty()) return std::nullopt;
    if (dives_ == 0) return Estimate{std::max(sampled_, 4 * static_cast<double>(work()))};
    const Policy& policy = puzzle_.policy();
    const auto done = static_cast<double>(tree_.work());
    const double by_pace = (done + 1) / (tree_.share_done() + 1e-30) / (sampled_ + 1);
    const double promised =
        policy.optimism * sampled_ *
        std::sqrt(std::clamp(by_pace, 1 / policy.pace_trust, policy.pace_trust));
    const double overrun = done / (promised + 1);
    return Estimate{std::max(promised - done, done * std::min(overrun, policy.most_overrun) / 2),
                    1 + policy.telling_dives / static_cast<double>(dives_), overrun > 2};
  }

  const Tallies& tallies() const override { return tree_.tallies(); }
  double share_done() const override { return tree_.share_done(); }
  Work work() const override { return tree_.work() + on_samples_; }
  std::uint64_t nodes() const override { return tree_.nodes(); }

 private:
  Compiled& puzzle_;
  const std::span<const Job> jobs_;
  const bool lists_;
  Exploration tree_;
  std::map<std::size_t, Sample> samples_;  // By job.
  std::size_t turns_ = 0;
  std::uint64_t dives_ = 0;
  Work on_samples_ = 0;
  double for_samples_ = 0;
  double sampled_ = 0;  // The work of all the jobs, by the samples.
};

}  // namespace

std::unique_ptr<Contender> make_searching(Commission commission) {
  return std::make_unique<Searching>(std::move(commission));
}

bool hand_over(const Assignment& solution, Tallies& tallies, std::size_t job,
               const Exploration::Options& hooks) {
  Tally one;
  const bool kept = tallies.jobs[job].count_in(one, solution);
  tallies.add(job, one);
  return (!kept || !hooks.visit || hooks.visit(solution)) && hooks.watch() &&
         !hooks.stop->requested();
}

Work as_work(double amount) {
  return amount < 1e19 ? static_cast<Work>(std::max(amount, 0.0)) : UINT64_MAX;
}

}  // namespace pzl
