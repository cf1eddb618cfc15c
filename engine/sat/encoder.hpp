// A problem as clauses, for the `sat` engine and for the CNF export.
#pragma once

#include "engine/sat/node_gates.hpp"

namespace pzl::sat {

// What to encode, and how.
struct Plan {
  Domains domains;
  std::vector<bool> binary;                // Per unknown.
  std::vector<std::uint32_t> constraints;  // By index.
  // The slots are spelt out and fix all other variables, and nothing is left to cuts.
  bool is_for_export = false;
  bool has_switches = false;  // Each constraint holds only if its switch does.
};

// The problem and the uses must outlive it. It throws CircuitTooLarge, and Stopped on request.
class Encoder {
 public:
  Encoder(const Problem& problem, const std::vector<Use>& uses, Plan plan, Circuit& circuit)
      : problem_(problem),
        uses_(uses),
        plan_(std::move(plan)),
        circuit_(circuit),
        numbers_(circuit),
        sums_(numbers_),
        cuts_(circuit),
        slots_(problem.model, sums_, plan_.domains, plan_.binary, plan_.is_for_export) {}

  // Encodes the next slot or constraint. Returns false if none was left.
  bool add_next() {
    if (slots_.add_next()) return true;
    if (slots_.is_hopeless()) return false;
    if (!gates_)
      gates_.emplace(problem_.model, uses_, sums_, slots_, plan_.is_for_export ? nullptr : &cuts_);
    rule_ = {};
    if (switches_.size() == plan_.constraints.size()) return false;
    const Constraint& constraint = problem_.constraints[plan_.constraints[switches_.size()]];
    rule_ = constraint.rule;
    switches_.push_back(plan_.has_switches ? circuit_.input() : kTrue);
    gates_->require(constraint, switches_.back());
    return true;
  }
  // The rule of the last step, if it had one.
  RuleId rule() const { return rule_; }
  const Plan& plan() const { return plan_; }

  // The rest are for when all is encoded.
  SlotVariables& slots() { return slots_; }
  Cuts& cuts() { return cuts_; }
  const Literals& switches() const { return switches_; }
  Literal cost_at_most(const Integer& most) { return gates_ ? gates_->cost_at_most(most) : kFalse; }

 private:
  const Problem& problem_;
  const std::vector<Use>& uses_;
  Plan plan_;
  Circuit& circuit_;
  Numbers numbers_;
  Sums sums_;
  Cuts cuts_;
  SlotVariables slots_;
  std::optional<NodeGates> gates_;
  Literals switches_;
  RuleId rule_;
};

}  // namespace pzl::sat
