#include "engine/sat/learner.hpp"

#include <algorithm>

#include "base/ambient_stop.hpp"
#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "base/refusal.hpp"
#include "base/wording.hpp"
#include "engine/model/checker.hpp"
#include "engine/reasons/refuse_rule.hpp"
#include "engine/sat/planner.hpp"
#include "engine/sat/solver.hpp"

namespace pzl::sat {
namespace {

// A solver with more than this could not be taken apart soon enough after a stop.
constexpr std::size_t kMostEffort = 40'000'000;
constexpr Work kWorkPerEffort = 12, kWorkPerWeight = 100, kWorkPerCheckedNode = 50;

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

// The clauses of one plan, and what has been learnt from them.
struct Clauses {
  Clauses(const LearnerOptions& options, Tally& tally)
      : circuit(*options.stop, {kMostEffort, options.bytes}), solver(*options.stop, tally) {}

  Circuit circuit;
  Solver solver;
  std::optional<Encoder> encoder;
  std::optional<Integer> most_cost;  // They leave out what costs more.
  std::size_t effort_counted = 0, exclusions = 0;
  std::map<Integer, Literal> cost_tests;
  Literal wanted = kTrue;
};

class ClauseLearner final : public Learner {
 public:
  ClauseLearner(const Model& model, const Problem* problem, const LearnerOptions& options)
      : model_(model), problem_(problem), options_(options) {
    if (!problem) on_.assign(model.rules.size(), true);
  }

  Verdict decide(const Demand& demand, Work budget) override {
    const AmbientStop ambient(*options_.stop);
    const Work start = tally_.work, deadline = start + std::min(budget, ~start);
    try {
      if (!planner_) start_planning();
      if (!has_bound_ || demand.most_cost != most_cost_) turn_to(demand.most_cost);
      clash_.clear();
      return is_hopeless_ ? Verdict::None : work_on(demand, deadline);
    } catch (const CircuitTooLarge& excess) {
      refuse(excess);
    }
  }

  const Assignment& solution() const override { return solution_; }
  void exclude_solution() override { excluded_.push_back(solution_); }
  Work work() const override { return tally_.work; }
  std::uint64_t nodes() const override { return tally_.conflicts; }

  void switch_rules(const std::vector<bool>& on) override { on_ = on; }
  void want_any(const Part& choices) override {
    wishes_changed_ |= std::exchange(wanted_, choices) != choices;
  }
  void prefer(const Part& choices) override {
    preferred_ = choices;
    preferences_changed_ = true;
  }
  std::vector<RuleId> clash() override { return clash_; }

 private:
  [[noreturn]] void refuse(const CircuitTooLarge& excess) const {
    const std::string problem =
        excess.for_memory
            ? "takes the `sat` engine past its " + with_commas(options_.bytes) + " bytes of memory"
            : "takes the `sat` engine past its limit of " + with_commas(kMostEffort) + " literals";
    if (clauses_ && clauses_->encoder && clauses_->encoder->rule().valid())
      refuse_rule(model_, clauses_->encoder->rule(), problem);
    throw Refusal("the size of this puzzle " + problem);
  }

  void start_planning() {
    const bool has_switches = !problem_;
    if (has_switches) problem_ = &own_problem_.emplace(rule_by_rule(model_));
    planner_.emplace(*problem_, has_switches, *options_.stop, tally_.work);
  }

  double affordable(double clauses) const {
    constexpr double kBytesPerWeight = 250;
    return std::min(clauses, static_cast<double>(options_.bytes) / kBytesPerWeight);
  }

  // The clauses that there are serve a new bound, if they can, until it proves hard. Then come the
  // best clauses for it.
  void turn_to(const std::optional<Integer>& most_cost) {
    has_bound_ = true;
    most_cost_ = most_cost;
    better_ = planner_->plan(most_cost, affordable(Planner::kGenerous));
    is_hopeless_ = !better_;
    if (!better_) return;
    if (!clauses_ || !covers(clauses_->most_cost, most_cost)) {
      // A bound that has risen is likely to rise as far again.
      std::optional<Integer> wide = most_cost;
      if (wide && clauses_ && clauses_->most_cost) *wide += *wide - *clauses_->most_cost;
      const bool is_cheap =
          wide == most_cost && planner_->weight(*better_) <= affordable(Planner::kThrifty);
      std::optional<Plan> plan =
          is_cheap ? better_ : planner_->plan(wide, affordable(Planner::kThrifty));
      is_hopeless_ = !plan;
      if (!plan) return;
      adopt(std::move(*plan), wide);
    }
    patience_ = kWorkPerWeight * static_cast<Work>(planner_->weight(*better_));
    if (!planner_->is_better(*better_, clauses_->encoder->plan())) better_.reset();
  }

  void adopt(Plan plan, const std::optional<Integer>& most_cost) {
    clauses_.emplace(options_, tally_);
    clauses_->most_cost = most_cost;
    clauses_->encoder.emplace(*problem_, planner_->uses(), std::move(plan), clauses_->circuit);
    wishes_changed_ = preferences_changed_ = true;
  }

  void hand_over() {
    const std::size_t effort = clauses_->circuit.effort();
    tally_.work += kWorkPerEffort * (effort - std::exchange(clauses_->effort_counted, effort));
    clauses_->solver.read(clauses_->circuit);
  }

  // Returns whether it has finished.
  bool encode(Work deadline) {
    Encoder& encoder = *clauses_->encoder;
    while (encoder.add_next()) {
      hand_over();
      if (tally_.work >= deadline) return false;
    }
    while (clauses_->exclusions < excluded_.size()) {
      const Assignment& solution = excluded_[clauses_->exclusions++];
      Literals clause;
      for (SlotId slot(0); slot < solution.size(); ++slot.index) {
        if (!model_.is_helper(slot))
          clause.push_back(encoder.slots().literal({slot, solution[slot], true}));
      }
      clauses_->circuit.charge(0, sizeof(SlotValue) * solution.size());
      clauses_->circuit.require_any(clause);
    }
    return true;
  }

  Literals literals(const Part& part) {
    SlotVariables& slots = clauses_->encoder->slots();
    return mapped(part, [&](const Choice& choice) { return slots.literal(choice); });
  }

  Literals assumptions(const Demand& demand) {
    Clauses& clauses = *clauses_;
    Literals assumed = literals(demand.part);
    if (std::exchange(wishes_changed_, false)) {
      if (clauses.wanted != kTrue) clauses.circuit.require(-clauses.wanted);
      clauses.wanted = wanted_.empty() ? kTrue : clauses.circuit.input();
      if (!wanted_.empty()) clauses.circuit.require_some(literals(wanted_), clauses.wanted);
    }
    if (demand.most_cost) {
      Literal& test = clauses.cost_tests[*demand.most_cost];
      if (test == 0) test = clauses.encoder->cost_at_most(*demand.most_cost);
      assumed.push_back(test);
    }
    const Literals& switches = clauses.encoder->switches();
    for (std::size_t rule = 0; rule < std::min(on_.size(), switches.size()); ++rule)
      assumed.push_back(on_[rule] ? switches[rule] : -switches[rule]);
    assumed.push_back(clauses.wanted);
    return assumed;
  }

  Verdict work_on(const Demand& demand, Work deadline) {
    // Now and then it comes up to see to its memory.
    constexpr Work kLongestSolve = 4'000'000'000;
    do {
      if (better_ && patience_ == 0) adopt(*std::exchange(better_, std::nullopt), most_cost_);
      if (!encode(deadline)) break;
      const Literals assumed = assumptions(demand);
      const Literals preferred = preferences_changed_ ? literals(preferred_) : Literals();
      hand_over();
      Solver& solver = clauses_->solver;
      if (std::exchange(preferences_changed_, false)) solver.prefer(preferred);
      const Work start = tally_.work;
      const Verdict verdict =
          solver.solve(assumed, std::min(deadline, start + (better_ ? patience_ : kLongestSolve)));
      patience_ -= std::min(patience_, tally_.work - start);
      if (verdict == Verdict::None) return blame();
      if (verdict == Verdict::Solution && take_solution(demand)) return verdict;
      if (clauses_->circuit.bytes() + solver.learnt_bytes() > options_.bytes)
        throw CircuitTooLarge{.for_memory = true};
    } while (tally_.work < deadline);
    return Verdict::Paused;
  }

  Verdict blame() {
    const Literals& switches = clauses_->encoder->switches();
    clash_ = indices_where<RuleId>(std::min(on_.size(), switches.size()), [&](RuleId rule) {
      return on_[rule] && clauses_->solver.is_to_blame(switches[rule]);
    });
    return Verdict::None;
  }

  // Returns false if the model needed cuts.
  bool take_solution(const Demand& demand) {
    const auto holds = [&](Literal literal) { return clauses_->solver.holds(literal); };
    if (clauses_->encoder->cuts().add_against(holds, tally_.work)) return false;
    solution_ = clauses_->encoder->slots().read(holds);
    tally_.work += kWorkPerCheckedNode * (model_.graph.size() + solution_.size());
    const auto counts = [&](Reason broken) {
      return !own_problem_ || broken.kind != Reason::Kind::Rule || on_[broken.index];
    };
    if (std::ranges::any_of(breaches(model_, solution_), counts) ||
        (demand.most_cost &&
         node_values(model_, solution_)[model_.objective->cost] > *demand.most_cost)) {
      throw std::logic_error("the checker rejects a solution of the clauses");
    }
    return true;
  }

  const Model& model_;
  const Problem* problem_;
  std::optional<Problem> own_problem_;  // With switches.
  LearnerOptions options_;
  Tally tally_;
  std::optional<Planner> planner_;
  std::optional<Clauses> clauses_;

  // For the present bound on the cost: a better plan, and the work that is left until it is taken.
  bool has_bound_ = false, is_hopeless_ = false;
  std::optional<Integer> most_cost_;
  std::optional<Plan> better_;
  Work patience_ = 0;

  std::vector<bool> on_;
  Part wanted_, preferred_;
  bool wishes_changed_ = false, preferences_changed_ = false;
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
