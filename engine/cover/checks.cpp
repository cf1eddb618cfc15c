#include "engine/cover/checks.hpp"

#include <algorithm>
#include <cassert>

namespace pzl {
namespace {

constexpr std::size_t kCheckCostPerSlot = 2000;
constexpr Work kWorkPerExactOperand = 3, kWorkPerForecastOperand = 12;

}  // namespace

Checks::Checks(const Problem& problem, const Matrix& matrix) : matrix_(matrix) {
  if (matrix.checks.empty()) return;
  assignment_ = matrix.defaults;
  readers_.resize(assignment_.size());
  checks_.reserve(matrix.checks.size());
  for (const std::uint32_t index : matrix.checks) {
    const Constraint& constraint = problem.constraints[index];
    Check check{constraint.rule, Formula(problem.model, constraint),
                Forecast(problem.model, constraint)};
    check.stride += check.formula.cost() / kCheckCostPerSlot;
    for (const SlotId slot : check.formula.slots()) {
      if (assignment_[slot] != kOpen) continue;
      readers_[slot].push_back(static_cast<std::uint32_t>(checks_.size()));
      ++check.open_slots;
    }
    checks_.push_back(std::move(check));
  }
}

bool Checks::hold_at_first() {
  broken_.reset();
  return std::ranges::all_of(checks_,
                             [&](Check& check) { return check.open_slots > 0 || passes(check); });
}

bool Checks::take(std::uint32_t option) {
  if (empty()) return true;
  for (const Choice& decision : matrix_.decisions_of(option)) {
    assert(!decision.denied);
    assignment_[decision.slot] = decision.value;
    for (const std::uint32_t index : readers_[decision.slot]) {
      Check& check = checks_[index];
      if (--check.open_slots % check.stride != 0 || check.is_due) continue;
      check.is_due = true;
      due_.push_back(index);
    }
  }
  broken_.reset();
  bool all_pass = true;
  for (const std::uint32_t index : due_) {
    checks_[index].is_due = false;
    all_pass = all_pass && passes(checks_[index]);
  }
  due_.clear();
  return all_pass;
}

void Checks::give_back(std::uint32_t option) {
  if (empty()) return;
  for (const Choice& decision : matrix_.decisions_of(option)) {
    assignment_[decision.slot] = kOpen;
    for (const std::uint32_t index : readers_[decision.slot]) ++checks_[index].open_slots;
  }
}

bool Checks::passes(Check& check) {
  const bool is_full = check.open_slots == 0;
  work_ += check.formula.cost() * (is_full ? kWorkPerExactOperand : kWorkPerForecastOperand);
  if (is_full ? check.formula.holds(assignment_) : check.forecast.may_hold(assignment_))
    return true;
  broken_ = Reason{Reason::Kind::Rule, check.rule};
  return false;
}

}  // namespace pzl
