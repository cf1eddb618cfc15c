#include "engine/cover/checks.hpp"

#include <algorithm>
#include <cassert>

#include "engine/normal/networks.hpp"

namespace pzl {
namespace {

constexpr std::size_t kCheckCostPerSlot = 2000;
constexpr Work kWorkPerExactOperand = 3, kWorkPerForecastOperand = 12;

}  // namespace

Checks::Checks(const Problem& problem, const Matrix& matrix) : matrix_(matrix) {
  if (matrix.checks.empty()) return;
  assignment_ = matrix.defaults;
  readers_.resize(assignment_.size());
  const std::vector<bool> reads_network = read_large_networks(problem);
  std::vector<const Constraint*> on_networks;
  for (const std::uint32_t index : matrix.checks) {
    const Constraint& constraint = problem.constraints[index];
    if (reads_network[index]) {
      on_networks.push_back(&constraint);
      continue;
    }
    // Ranges say little of a remainder, and stored shards rely on the tree that passing it gives.
    std::vector<const Constraint*> foreseen;
    if (constraint.kind != Constraint::Kind::Remainder) foreseen.push_back(&constraint);
    const Formula formula(problem.model, constraint);
    add({Forecast(problem.model, foreseen), formula, constraint.rule}, formula.slots());
  }
  if (on_networks.empty()) return;
  Forecast shared(problem.model, std::move(on_networks));
  const std::vector<SlotId> slots = shared.slots();
  add({std::move(shared)}, slots);
}

void Checks::add(Check check, std::span<const SlotId> slots) {
  check.cost = check.formula ? check.formula->cost() : check.forecast.cost();
  check.stride += check.cost / kCheckCostPerSlot;
  for (const SlotId slot : slots) {
    if (assignment_[slot] != kOpen) continue;
    readers_[slot].push_back(static_cast<std::uint32_t>(checks_.size()));
    ++check.open_slots;
  }
  checks_.push_back(std::move(check));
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
  RuleId rule = check.rule;
  if (check.open_slots == 0 && check.formula) {
    work_ += check.cost * kWorkPerExactOperand;
    if (check.formula->holds(assignment_)) return true;
  } else {
    work_ += check.cost * kWorkPerForecastOperand;
    const Constraint* const broken = check.forecast.find_broken(assignment_);
    if (broken == nullptr) return true;
    rule = broken->rule;
  }
  broken_ = Reason{Reason::Kind::Rule, rule};
  return false;
}

}  // namespace pzl
