#include "engine/solve/contender.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "engine/count/items/item_count.hpp"
#include "engine/count/slots/slot_count.hpp"
#include "engine/search/estimator.hpp"

namespace pzl {
namespace {

class Searching final : public Contender {
 public:
  Searching(Compiled& puzzle, Method method, std::span<const Job> jobs, Exploration::Options hooks)
      : puzzle_(puzzle),
        jobs_(jobs),
        lists_(hooks.visit),
        tree_(puzzle.engine(method), jobs, std::move(hooks)) {}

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
    dives_ = 0;
    for (const auto& [job, sample] : samples_) {
      sum += sample.work();
      dives_ += sample.dives();
    }
    sampled_ = static_cast<double>(std::min(sum / samples_.size() * jobs_.size(), 1e30L));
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

class Layering final : public Contender {
 public:
  Layering(Compiled& puzzle, Method method, std::span<const Job> jobs, Exploration::Options hooks)
      : puzzle_(puzzle), method_(method), watch_(std::move(hooks.watch)), tallies_(jobs) {
    limits_.stop = &puzzle.stop();
  }

  Status run(const Turn& turn) override {
    const Policy& policy = puzzle_.policy();
    const double end = static_cast<double>(work()) + turn.budget;
    limits_.bytes = turn.bytes;
    while (tallies_.whole < tallies_.jobs.size()) {
      if (static_cast<double>(work()) + latest_.next_step >= end) return Status::Paused;
      const double most =
          turn.spare + policy.layer_surprise * turn.budget + 4 * static_cast<double>(lost_budget_);
      limits_.budget = as_work(static_cast<double>(latest_.work) + most + 1);
      if (!counter_) counter_ = make_counter(tallies_.jobs[tallies_.whole].part);
      latest_ = counter_->step();
      states_ += latest_.states;
      if (puzzle_.stop().requested()) return Status::Ended;
      if (latest_.state == CountState::GaveUp || !judge_merging()) return Status::GaveUp;
      if (latest_.state == CountState::OverBudget) {
        lost_budget_ = limits_.budget;
        put_away();
        latest_.next_step = latest_.remaining = static_cast<double>(lost_budget_);
        return Status::Restarted;
      }
      if (latest_.state == CountState::Finished) {
        const std::size_t job = tallies_.whole++;
        tallies_.add(job, tallies_.jobs[job].tally_of(latest_.solutions));
        put_away();
      }
      if (tallies_.whole < tallies_.jobs.size() && !watch_()) return Status::Ended;
    }
    return Status::Finished;
  }

  std::optional<Estimate> estimate() const override {
    if (latest_.remaining == 0 && tallies_.whole == 0) return std::nullopt;
    const double remaining = growth_ * latest_.remaining;
    const auto begun = static_cast<double>(tallies_.whole + 1);
    const double each = (static_cast<double>(work()) + remaining) / begun;
    const double later = each * (static_cast<double>(tallies_.jobs.size()) - begun);
    return Estimate{remaining + later, counter_ || tallies_.whole > 0 ? 1 : HUGE_VAL};
  }

  const Tallies& tallies() const override { return tallies_; }
  double share_done() const override {
    return (static_cast<double>(tallies_.whole) + latest_.share) /
           static_cast<double>(tallies_.jobs.size());
  }
  Work work() const override { return earlier_work_ + latest_.work; }
  std::uint64_t nodes() const override { return states_; }
  std::size_t bytes() const override { return latest_.bytes; }

 private:
  std::unique_ptr<Counter> make_counter(const Part& part) {
    if (method_ == Method::SlotLayers) return make_slot_counter(puzzle_.problem(), part, limits_);
    const Matrix& matrix = puzzle_.matrix();
    if (!index_ && !part.empty()) index_.emplace(puzzle_.model(), matrix);
    return make_item_counter(matrix, index_ ? index_->restriction(part) : Restriction(), limits_);
  }

  // A count whose states do not merge is only a search that needs much memory, and its layers will
  // go on growing. Returns false if it is not worth going on.
  bool judge_merging() {
    constexpr std::size_t kTooFewToTell = 64;
    const Policy& policy = puzzle_.policy();
    const double size = static_cast<double>(latest_.states) / policy.free_states;
    if (latest_.states <= kTooFewToTell && size <= 1) return true;
    const double ways = counter_->ways_per_state();
    growth_ =
        std::clamp(policy.layer_growth / (ways * ways), 2.0, std::max(2.0, policy.layer_growth));
    return size <= 1 || ways >= std::sqrt(size);
  }

  void put_away() {
    earlier_work_ += latest_.work;
    latest_ = {};
    counter_.reset();
  }

  Compiled& puzzle_;
  const Method method_;
  const std::function<bool()> watch_;
  Tallies tallies_;
  CountLimits limits_;
  std::optional<DecisionIndex> index_;
  std::unique_ptr<Counter> counter_;  // Of the first job that is not whole.
  CountProgress latest_;
  Work earlier_work_ = 0, lost_budget_ = 0;
  std::uint64_t states_ = 0;
  double growth_ = puzzle_.policy().layer_growth;  // Of the layers to come, over the last.
};

}  // namespace

std::unique_ptr<Contender> make_contender(Compiled& puzzle, Method method,
                                          std::span<const Job> jobs, Exploration::Options hooks) {
  if (is_layered(method)) return std::make_unique<Layering>(puzzle, method, jobs, std::move(hooks));
  return std::make_unique<Searching>(puzzle, method, jobs, std::move(hooks));
}

Work as_work(double amount) {
  return amount < 1e19 ? static_cast<Work>(std::max(amount, 0.0)) : UINT64_MAX;
}

}  // namespace pzl
