// Chooses what to encode for a bound on the cost.
#pragma once

#include "engine/sat/encoder.hpp"

namespace pzl::sat {

class Planner {
 public:
  // Wide unknowns are binary if listing their values would take more clauses than is allowed.
  static constexpr double kThrifty = 300'000, kGenerous = 4'000'000;

  // The problem must outlive it. It adds its work to `work`.
  Planner(const Problem& problem, bool has_switches, const Stop& stop, Work& work);

  const Problem& problem() const { return problem_; }
  const std::vector<Use>& uses() const { return uses_; }
  // It serves that bound and all lower ones. Nothing if it is plain that there is no solution.
  std::optional<Plan> plan(const std::optional<Integer>& most_cost, double allowed);
  // About twice the clauses that its listed unknowns take.
  double weight(const Plan& plan) const;
  // What it adds to a conflict that each bound on a wide unknown moves many literals.
  Work sweep(const Plan& plan) const;
  // Whether changing from one plan to another would repay the loss of what was learnt.
  bool is_better(const Plan& next, const Plan& present) const;

 private:
  const Problem& problem_;
  const Model& model_;
  std::vector<Use> uses_;
  std::vector<Use> of_unknown_;
  std::optional<Narrower> narrower_;  // With switches no rule is sure to hold.
};

}  // namespace pzl::sat
