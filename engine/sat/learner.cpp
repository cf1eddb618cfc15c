#include "engine/sat/learner.hpp"

#include <algorithm>
#include <cadical.hpp>

#include "base/lists.hpp"
#include "base/refusal.hpp"
#include "engine/model/checker.hpp"
#include "engine/reasons/refuse_rule.hpp"
#include "engine/sat/node_gates.hpp"

namespace pzl {
namespace {

class ClauseLearner final : public Learner, CaDiCaL::Terminator {
 public:
  ClauseLearner(const Model& model, const Problem* problem, const LearnerOptions& options)
      : model_(model), problem_(problem), stop_(*options.stop), circuit_(stop_) {
    if (!problem) on_.assign(model.rules.size(), true);
  }

  Verdict decide(const Demand& demand, Work budget) override {
    deadline_ = work_ + std::min(budget, ~work_);
    Literals assumed;
    try {
      if (!encode()) return Verdict::Paused;
      assumed = assumptions(demand);
    } catch (const CircuitTooLarge&) {
      const std::string text = "takes the clauses past their limit of 100,000,000 literals";
      if (rule_.valid()) refuse_rule(model_, rule_, text);
      throw Refusal("the size of this puzzle " + text);
    }
    flush();
    for (const Literal literal : assumed) solver_->assume(literal);
    work_ += 20 * static_cast<Work>(circuit_.variable_count());
    const int status = solver_->solve();
    stop_.throw_if_requested();
    if (status == 0) return Verdict::Paused;
    if (status == 20) {
      clash_ = indices_where<RuleId>(
          on_.size(), [&](RuleId rule) { return on_[rule] && solver_->failed(switches_[rule]); });
      return Verdict::None;
    }
    solution_.assign(model_.slot_count(), kBare);
    for (SlotId slot(0); slot < solution_.size(); ++slot.index) {
      for (const auto& known : slots_->cases(slot)) {
        if (is_true(known.holds)) solution_[slot] = known.value;
      }
    }
    for (const Reason reason : breaches(model_, solution_)) {
      if (problem_ || reason.kind != Reason::Kind::Rule || on_[reason.index])
        throw std::logic_error("the clauses allow what the checker does not");
    }
    return Verdict::Solution;
  }

  const Assignment& solution() const override { return solution_; }
  void exclude_solution() override {
    Literals clause;
    for (SlotId slot(0); slot < solution_.size(); ++slot.index) {
      if (!model_.is_helper(slot)) clause.push_back(literal_of({slot, solution_[slot], true}));
    }
    circuit_.require_any(std::move(clause));
  }
  Work work() const override { return work_; }
  std::uint64_t nodes() const override { return polls_; }

  void switch_rules(const std::vector<bool>& on) override { on_ = on; }
  void want_any(const Part& choices) override { wanted_ = choices; }
  void prefer(const Part& choices) override { preferred_ = choices; }
  std::vector<RuleId> clash() override { return clash_; }

 private:
  bool terminate() override {
    ++polls_;
    return (work_ += 20'000) >= deadline_ || stop_.requested();
  }

  bool is_true(Literal literal) {
    if (std::abs(literal) == Circuit::kTrue) return literal > 0;
    return (solver_->val(std::abs(literal)) > 0) == (literal > 0);
  }

  void flush() {
    const Literals clauses = circuit_.take_clauses();
    solver_->reserve(circuit_.variable_count());
    for (const Literal literal : clauses) solver_->add(literal);
    work_ += 100 * clauses.size();
  }

  bool encode() {
    if (!solver_) {
      solver_.emplace();
      solver_->set("quiet", 1);
      solver_->connect_terminator(this);
      slots_.emplace(model_, circuit_);
      gates_.emplace(model_, circuit_, *slots_);
    }
    for (; posted_ < (problem_ ? problem_->constraints.size() : on_.size()); flush()) {
      if (problem_) {
        const Constraint& constraint = problem_->constraints[posted_++];
        rule_ = constraint.rule;
        require_constraint(circuit_, *gates_, model_.graph, constraint);
      } else {
        rule_ = RuleId(posted_++);
        const NodeId holds = model_.rules[rule_].holds;
        gates_->build({&holds, 1});
        switches_.push_back(circuit_.input());
        circuit_.require_any({-switches_.back(), gates_->is_true(holds)});
      }
      if (work_ > deadline_) return false;
    }
    rule_ = {};
    return true;
  }

  Literal literal_of(const Choice& choice) const {
    const auto& cases = slots_->cases(choice.slot);
    const auto at = std::ranges::lower_bound(cases, choice.value, {}, &SlotVariables::Case::value);
    const Literal holds =
        at != cases.end() && at->value == choice.value ? at->holds : Circuit::kFalse;
    return choice.denied ? -holds : holds;
  }

  Literals assumptions(const Demand& demand) {
    const auto literals = [&](const Part& part) {
      return mapped(part, [&](const Choice& choice) { return literal_of(choice); });
    };
    Literals assumed = literals(demand.part);
    if (!wanted_.empty()) assumed.push_back(circuit_.any(literals(wanted_)));
    if (demand.most_cost) {
      const NodeId cost = model_.objective->cost;
      gates_->build({&cost, 1});
      assumed.push_back(
          Arithmetic(circuit_).at_most(gates_->bits(cost), constant_bits(*demand.most_cost)));
    }
    for (RuleId rule(0); rule < on_.size(); ++rule.index)
      assumed.push_back(on_[rule] ? switches_[rule] : -switches_[rule]);
    std::erase(assumed, Circuit::kTrue);
    if (std::erase(assumed, Circuit::kFalse) > 0) assumed.insert(assumed.begin(), {1, -1});
    flush();
    for (const Literal literal : phases_) solver_->unphase(literal);
    phases_ = literals(preferred_);
    std::erase_if(phases_, [](Literal literal) { return std::abs(literal) == Circuit::kTrue; });
    for (const Literal literal : phases_) solver_->phase(literal);
    return assumed;
  }

  const Model& model_;
  const Problem* problem_;  // Null with switches.
  const Stop& stop_;
  Circuit circuit_;
  std::optional<CaDiCaL::Solver> solver_;
  std::optional<SlotVariables> slots_;
  std::optional<NodeGates> gates_;
  std::size_t posted_ = 0;
  RuleId rule_;
  Literals switches_, phases_;
  std::vector<bool> on_;
  Part wanted_, preferred_;
  Assignment solution_;
  std::vector<RuleId> clash_;
  Work work_ = 0, deadline_ = 0;
  std::uint64_t polls_ = 0;
};

}  // namespace

std::unique_ptr<Learner> make_learner(const Problem& problem, const LearnerOptions& options) {
  return std::make_unique<ClauseLearner>(problem.model, &problem, options);
}

std::unique_ptr<Learner> make_switched_learner(const Model& model, const LearnerOptions& options) {
  return std::make_unique<ClauseLearner>(model, nullptr, options);
}

}  // namespace pzl
