#include "engine/sat/learner.hpp"

#include <algorithm>
#include <cassert>
#include <stdexcept>

#include "base/ambient_stop.hpp"
#include "base/lists.hpp"
#include "base/refusal.hpp"
#include "base/wording.hpp"
#include "engine/model/checker.hpp"
#include "engine/reasons/refuse_rule.hpp"
#include "engine/sat/clauses.hpp"

namespace pzl::sat {
namespace {

// With more, CaDiCaL would be too slow to heed a stop.
constexpr std::size_t kMostEffort = 20'000'000;

// Each rule as one constraint, so that it can have a switch.
Problem rule_by_rule(const Model& model) {
  Problem problem{model, {}};
  for (RuleId rule(0); rule < model.rules.size(); ++rule.index)
    problem.constraints.push_back({.rule = rule, .terms = {model.rules[rule].holds}, .low = 1});
  return problem;
}

// Whether a bound on the cost, or the lack of one, allows all that another does.
bool covers(const std::optional<Integer>& wide, const std::optional<Integer>& narrow) {
  return !wide || (narrow && *narrow <= *wide);
}

// It starts with thrifty clauses, and keeps them for as long as they serve. Once a bound on the
// cost has taken more work than better clauses for it would, it starts afresh with those.
class ClauseLearner final : public Learner {
 public:
  ClauseLearner(const Model& model, const Problem* problem, const LearnerOptions& options)
      : model_(model), problem_(problem), options_(options) {
    if (!problem) on_.assign(model.rules.size(), true);
  }

  Verdict decide(const Demand& demand, Work budget) override {
    const AmbientStop ambient(*options_.stop);
    const Work deadline = tally_.work + std::min(budget, ~tally_.work);
    clash_.clear();
    if (!planner_) {
      const Problem& problem = problem_ ? *problem_ : own_problem_.emplace(rule_by_rule(model_));
      planner_.emplace(problem, !problem_, *options_.stop, tally_.work);
    }
    for (;;) {
      try {
        if (!goal_ || goal_->most_cost != demand.most_cost) aim_at(demand.most_cost);
        return goal_->is_hopeless ? Verdict::None : work_on(demand, deadline);
      } catch (const CircuitTooLarge& excess) {
        if (!std::exchange(is_upgraded_, false)) refuse(excess);
        may_upgrade_ = false;
        goal_.reset();
        clauses_.reset();
      }
    }
  }

  const Assignment& solution() const override { return solution_; }
  void exclude_solution() override { excluded_.push_back(solution_); }
  Work work() const override { return tally_.work; }
  std::uint64_t nodes() const override { return tally_.conflicts; }

  void switch_rules(const std::vector<bool>& on) override { on_ = on; }
  void require(const Part& choices) override {
    required_.insert(required_.end(), choices.begin(), choices.end());
  }
  void want_any(const Part& choices) override { wanted_ = choices; }
  void prefer(const Part& choices) override { preferred_ = choices; }
  std::vector<RuleId> clash() override { return clash_; }

 private:
  struct Goal {
    std::optional<Integer> most_cost;
    bool is_hopeless = false;
    std::optional<Plan> upgrade;
    Work patience = 0;  // The work that is left until the upgrade.
  };

  [[noreturn]] void refuse(const CircuitTooLarge& excess) const {
    const std::string limit = excess.for_memory ? with_commas(options_.bytes) + " bytes of memory"
                                                : with_commas(kMostEffort) + " literals";
    const std::string problem = "takes the `sat` engine past its limit of " + limit;
    if (clauses_ && clauses_->encoder().rule().valid())
      refuse_rule(model_, clauses_->encoder().rule(), problem);
    throw Refusal("the size of this puzzle " + problem);
  }

  std::optional<Plan> plan(const std::optional<Integer>& most_cost, double allowed) {
    constexpr double kBytesPerWeight = 250;
    return planner_->plan(most_cost,
                          std::min(allowed, static_cast<double>(options_.bytes) / kBytesPerWeight));
  }

  void aim_at(const std::optional<Integer>& most_cost) {
    constexpr Work kPatiencePerWeight = 40;
    Goal& goal = goal_.emplace(Goal{most_cost});
    std::optional<Plan> best = plan(most_cost, Planner::kGenerous);
    if (best && (!clauses_ || !covers(served_cost_, most_cost))) {
      // A bound that has risen is likely to rise as far again.
      std::optional<Integer> wide = most_cost;
      if (wide && clauses_ && served_cost_) *wide += *wide - *served_cost_;
      std::optional<Plan> thrifty = plan(wide, Planner::kThrifty);
      is_upgraded_ = false;
      adopt(thrifty.value_or(*best), thrifty ? wide : most_cost);
    }
    goal.is_hopeless = !best;
    if (!best || !may_upgrade_ || !planner_->is_better(*best, clauses_->encoder().plan())) return;
    goal.patience = kPatiencePerWeight * static_cast<Work>(planner_->weight(*best));
    goal.upgrade = std::move(best);
  }

  void adopt(Plan next, const std::optional<Integer>& most_cost) {
    clauses_.emplace(*planner_, std::move(next), *options_.stop,
                     Circuit::Limits{kMostEffort, options_.bytes}, tally_, options_.sprints);
    served_cost_ = most_cost;
    exclusions_made_ = 0;
    requirements_made_ = 0;
  }

  Verdict work_on(const Demand& demand, Work deadline) {
    // Between solves it sees to its memory.
    constexpr Work kLongestSolve = 4'000'000'000;
    Goal& goal = *goal_;
    Verdict verdict = Verdict::Paused;
    do {
      if (goal.upgrade && goal.patience == 0) {
        is_upgraded_ = true;
        adopt(std::move(*goal.upgrade), goal.most_cost);
        goal.upgrade.reset();
      }
      if (!clauses_->encode(deadline)) break;
      while (exclusions_made_ < excluded_.size()) clauses_->exclude(excluded_[exclusions_made_++]);
      clauses_->require({required_.begin() + requirements_made_, required_.end()});
      requirements_made_ = std::ssize(required_);
      clauses_->want_any(wanted_);
      clauses_->prefer(preferred_);
      const Work start = tally_.work, most = goal.upgrade ? goal.patience : kLongestSolve;
      verdict = clauses_->solve(demand, on_, std::min(deadline, start + most));
      goal.patience -= std::min(goal.patience, tally_.work - start);
    } while (verdict == Verdict::Paused && tally_.work < deadline);
    if (verdict == Verdict::Solution) take_solution(demand);
    if (verdict == Verdict::None) {
      clash_ = indices_where<RuleId>(
          on_.size(), [&](RuleId rule) { return on_[rule] && clauses_->is_to_blame(rule); });
    }
    return verdict;
  }

  void take_solution(const Demand& demand) {
    constexpr Work kWorkPerNode = 50;
    solution_ = clauses_->solution();
    if (options_.sprints) {
      assert(is_solution(model_, solution_));
      return;
    }
    tally_.work += kWorkPerNode * (model_.graph.size() + solution_.size());
    const auto counts = [&](Reason broken) {
      return problem_ || broken.kind != Reason::Kind::Rule || on_[broken.index];
    };
    const bool is_dear = demand.most_cost &&
                         node_values(model_, solution_)[model_.objective->cost] > *demand.most_cost;
    if (is_dear || std::ranges::any_of(breaches(model_, solution_), counts))
      throw std::logic_error("the checker rejects a solution of the clauses");
  }

  const Model& model_;
  const Problem* problem_;  // Null with switches.
  std::optional<Problem> own_problem_;
  LearnerOptions options_;
  Tally tally_;
  std::optional<Planner> planner_;
  std::optional<Goal> goal_;

  std::optional<Clauses> clauses_;
  std::optional<Integer> served_cost_;  // The clauses leave out what costs more.
  std::size_t exclusions_made_ = 0;
  std::ptrdiff_t requirements_made_ = 0;
  // If an upgrade does not fit, it goes back to thrifty clauses for good.
  bool is_upgraded_ = false, may_upgrade_ = true;

  std::vector<bool> on_;
  Part required_, wanted_, preferred_;
  std::vector<Assignment> excluded_;
  Assignment solution_;
  std::vector<RuleId> clash_;
};

}  // namespace
}  // namespace pzl::sat

namespace pzl {

std::unique_ptr<Learner> make_learner(const Problem& problem, const LearnerOptions& options) {
  return std::make_unique<sat::ClauseLearner>(problem.model, &problem, options);
}

std::unique_ptr<Learner> make_switched_learner(const Model& model, const LearnerOptions& options) {
  return std::make_unique<sat::ClauseLearner>(model, nullptr, options);
}

}  // namespace pzl
