// A layered table as a contender.
#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/count/items/item_count.hpp"
#include "engine/count/slots/slot_count.hpp"
#include "engine/solve/best.hpp"
#include "engine/solve/contender.hpp"

namespace pzl {
namespace {

class Layering final : public Contender {
 public:
  explicit Layering(Commission asked)
      : puzzle_(asked.puzzle),
        method_(asked.method),
        hooks_(std::move(asked.hooks)),
        standing_(asked.standing),
        tallies_(asked.jobs) {
    limits_->stop = &puzzle_.stop();
    limits_->slices_after = as_work(puzzle_.policy().slices_after);
    limits_->slice_states = std::max<std::size_t>(as_work(puzzle_.policy().slice_states), 1);
  }

  Status run(const Turn& turn) override {
    const Policy& policy = puzzle_.policy();
    const double end = static_cast<double>(work()) + turn.budget;
    limits_->bytes = turn.bytes;
    limits_->threads = turn.threads;
    while (tallies_.whole < tallies_.jobs.size()) {
      if (static_cast<double>(work()) + latest_.next_step >= end) return Status::Paused;
      const double most =
          turn.spare + policy.layer_surprise * turn.budget + 4 * static_cast<double>(lost_budget_);
      limits_->budget = as_work(static_cast<double>(latest_.work) + most + 1);
      latest_ = step(tallies_.jobs[tallies_.whole].part);
      states_ += latest_.states;
      if (latest_.slices > 1 && !std::exchange(has_slices_, true)) {
        puzzle_.ledger().note_choice("slice " + std::string(method_name(method_)) +
                                     ": its layers are large, so it may use every thread");
      }
      if (puzzle_.stop().requested()) return Status::Ended;
      if (latest_.state == CountState::GaveUp || !judge_merging()) return Status::GaveUp;
      if (latest_.state == CountState::OverBudget) {
        lost_budget_ = limits_->budget;
        put_away();
        latest_.next_step = latest_.remaining = static_cast<double>(lost_budget_);
        return Status::Restarted;
      }
      if (latest_.state == CountState::Finished) {
        if (!take_solutions(tallies_.whole)) return Status::Ended;
        ++tallies_.whole;
        put_away();
      }
      if (tallies_.whole < tallies_.jobs.size() && !hooks_.watch()) return Status::Ended;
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
  bool has_slices() const override { return has_slices_; }

 private:
  CountProgress step(const Part& part) {
    const Ties* ties = puzzle_.ties.get();
    if (method_ == Method::BestLayers && ties && ties->table && ties->table->part == part) {
      counter_ = table_ = ties->table->rows;
      return {CountState::Finished, ties->table->solutions, 1};
    }
    if (!counter_) counter_ = make_counter(part);
    if (!table_) return counter_->step();
    const std::optional<Integer> most = standing_ ? standing_->as_good() : ties->cost;
    if (most) table_->limit_cost(*most);
    return counter_->step();
  }

  // Of a job that has just finished. Returns whether to go on.
  bool take_solutions(std::size_t index) {
    const Job& job = tallies_.jobs[index];
    const bool has_some = latest_.solutions > 0;
    if (standing_ && has_some) {
      table_->visit([&](const Assignment& solution) { return standing_->offer(solution), false; });
      standing_->table = {job.part, limits_, table_, latest_.solutions};
      // Only a stop keeps it from handing one over.
      return standing_->best.solution && standing_->best.cost == table_->least_cost();
    }
    if (!table_ || !has_some || !(hooks_.visit || job.looks_at_solutions())) {
      tallies_.add(index, job.tally_of(latest_.solutions));
      return true;
    }
    return table_->visit(
        [&](const Assignment& solution) { return hand_over(solution, tallies_, index, hooks_); });
  }

  std::shared_ptr<Counter> make_counter(const Part& part) {
    if (method_ == Method::BestLayers) {
      Compiled& with_objective = standing_ ? puzzle_ : puzzle_.ties->whole;
      return table_ = make_best_table(with_objective.problem(), part, *limits_);
    }
    if (method_ == Method::SlotLayers) return make_slot_counter(puzzle_.problem(), part, *limits_);
    const Matrix& matrix = puzzle_.matrix();
    if (!index_ && !part.empty()) index_.emplace(puzzle_.model(), matrix);
    return make_item_counter(matrix, index_ ? index_->restriction(part) : Restriction(), *limits_);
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
    table_.reset();
  }

  Compiled& puzzle_;
  const Method method_;
  const Exploration::Options hooks_;
  Standing* const standing_;
  Tallies tallies_;
  std::shared_ptr<CountLimits> limits_ = std::make_shared<CountLimits>();
  std::optional<DecisionIndex> index_;
  std::shared_ptr<Counter> counter_;  // Of the first job that is not whole.
  std::shared_ptr<BestTable> table_;  // The same, if it is one.
  CountProgress latest_;
  Work earlier_work_ = 0, lost_budget_ = 0;
  std::uint64_t states_ = 0;
  bool has_slices_ = false;
  double growth_ = puzzle_.policy().layer_growth;  // Of the layers to come, over the last.
};

}  // namespace

std::unique_ptr<Contender> make_layering(Commission commission) {
  return std::make_unique<Layering>(std::move(commission));
}

}  // namespace pzl
