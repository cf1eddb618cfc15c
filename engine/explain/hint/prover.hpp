// Says exactly whether a claim follows from some rules and the marks.
#pragma once

#include "engine/explain/hint/plan.hpp"
#include "engine/explain/hint/prospects.hpp"
#include "engine/explain/why/rule_subsets.hpp"

namespace pzl::hint {

// The rules that always count are taken as read, and are in none of its lists.
class Prover {
 public:
  // All but the options must outlive it.
  Prover(Compiled& puzzle, SolveOptions options, Reasoner& reasoner, const Prospects& prospects);

  // Those of the lemma's rules, or of their parts, that are left when each is dropped in turn if it
  // can be. So it does not matter which engine answers.
  Rules needed(const Lemma& lemma);
  // False may also mean that it would take more effort.
  bool soon_follows(const Claim& claim, const Rules& rules, Work effort = 0);

 private:
  Reasoner::Trial search(const Claim& claim, const Rules& rules, Work effort);
  std::optional<Rules> proof(const Claim& claim, const Rules& rules);
  void learn_solution();
  Part marks_as_part() const;
  std::optional<Rules> by_switches(const Rules& rules);
  std::optional<Rules> by_packing(const Rules& rules);

  Compiled& puzzle_;
  Reasoner& reasoner_;
  const PlainRules& plain_;

  const Prospects& prospects_;
  ValueSet liked_;
  Assignment near_;          // Empty until a solution is known.
  Work effort_ = 1'000'000;  // For the next short search.
  SolveOptions options_;
  Compiled restated_;
  std::optional<RuleSubsets> subsets_;  // Made when first needed.
};

}  // namespace pzl::hint
