// A decider as a contender. It lists by ruling out each solution, or asks for ever better ones.
#include <algorithm>

#include "engine/solve/best.hpp"
#include "engine/solve/contender.hpp"

namespace pzl {
namespace {

class Deciding final : public Contender {
 public:
  explicit Deciding(Commission asked) : asked_(std::move(asked)), tallies_(asked_.jobs) {}

  Status run(const Turn& turn) override {
    // Short enough for the progress line, and long enough for a pause to cost little.
    constexpr double kLongestStretch = 3e8;
    try {
      if (!decider_) decider_ = make_decider(turn.bytes);
      const double end = static_cast<double>(work()) + turn.budget;
      while (tallies_.whole < asked_.jobs.size()) {
        const double left = end - static_cast<double>(work());
        if (left < 1) return Status::Paused;
        ++steps_;
        demand_.part = asked_.jobs[tallies_.whole].part;
        const Work budget = as_work(std::min(left, kLongestStretch));
        if (!(asked_.standing ? improve(*asked_.standing, budget) : list(budget)))
          return Status::Ended;
      }
    } catch (const Stopped&) {
      return Status::Ended;
    } catch (const DoesNotFit&) {
      return Status::GaveUp;
    }
    return Status::Finished;
  }

  std::optional<Estimate> estimate() const override { return std::nullopt; }
  const Tallies& tallies() const override { return tallies_; }
  double share_done() const override { return 0; }
  Work work() const override { return steps_ + (decider_ ? decider_->work() : 0); }
  std::uint64_t nodes() const override { return decider_ ? decider_->nodes() : 0; }

 private:
  std::unique_ptr<Decider> make_decider(std::size_t bytes) const {
    Compiled& puzzle = asked_.puzzle;
    if (asked_.method == Method::Restarts) return puzzle.backtracker().make_restarter();
    if (asked_.method == Method::Bounding) return puzzle.backtracker().make_bounder();
    return make_learner(puzzle.problem(), puzzle.learner_options(bytes));
  }

  // A visitor's refusals must not be taken for the decider's.
  struct DoesNotFit {};
  Verdict decide(Work budget) {
    try {
      return decider_->decide(demand_, budget);
    } catch (const Refusal&) {
      if (asked_.may_give_up) throw DoesNotFit();
      throw;
    }
  }

  // These two return whether to go on.
  bool list(Work budget) {
    const Verdict verdict = decide(budget);
    if (verdict == Verdict::None) return ++tallies_.whole, true;
    if (verdict == Verdict::Paused) return asked_.hooks.watch();
    if (!hand_over(decider_->solution(), tallies_, tallies_.whole, asked_.hooks)) return false;
    decider_->exclude_solution();
    return true;
  }

  // A learner halves the gap, and keeps to its question for as long as that is open.
  bool improve(Standing& standing, Work budget) {
    if (standing.is_closed()) return ++tallies_.whole, true;
    std::optional<Integer>& most = demand_.most_cost;
    if (asked_.method != Method::Sat) {
      most = standing.just_better();
    } else if (!most || *most < standing.least || *most >= standing.best.cost) {
      most = standing.halfway();
    }
    const Verdict verdict = decide(budget);
    if (verdict == Verdict::Solution) standing.offer(decider_->solution());
    if (verdict == Verdict::None) standing.rule_out(most);
    if (standing.is_closed()) return ++tallies_.whole, true;
    return asked_.hooks.watch();
  }

  const Commission asked_;
  Tallies tallies_;
  std::unique_ptr<Decider> decider_;
  Demand demand_;
  Work steps_ = 0;  // So that every turn ends.
};

}  // namespace

std::unique_ptr<Contender> make_deciding(Commission commission) {
  return std::make_unique<Deciding>(std::move(commission));
}

}  // namespace pzl
