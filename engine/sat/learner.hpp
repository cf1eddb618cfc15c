// The `sat` engine: the rules as clauses, solved by CaDiCaL, which learns from each dead end.
#pragma once

#include "engine/normal/problem.hpp"
#include "engine/search/decider.hpp"

namespace pzl {

struct LearnerOptions {
  const Stop* stop = &Stop::never();
  // It refuses to go on once its clauses, with those it has learnt, need more than about this.
  std::size_t bytes = std::size_t{1} << 30;
  // For many short demands that begin alike: a lighter solver goes first, and the checker is
  // spared. It does not go with switches.
  bool sprints = false;
};

// Making one costs next to nothing: it writes its clauses in `decide`, out of the budget. The
// checker confirms each solution.
class Learner : public Decider {
 public:
  // The rest steer the demands that follow. A change makes a demand a new one.

  // With switches: per rule of the model, whether it must hold. At first all must.
  virtual void switch_rules(const std::vector<bool>& on) = 0;
  // These choices must hold in every later demand.
  virtual void require(const Part& choices) = 0;
  // Some of these choices must hold, unless there is none.
  virtual void want_any(const Part& choices) = 0;
  // Where it is free to, it tries these choices first. They replace the earlier ones.
  virtual void prefer(const Part& choices) = 0;

  // With switches, after Verdict::None: rules that are on and that forbid the demand by themselves,
  // ascending. Fewer may do.
  virtual std::vector<RuleId> clash() = 0;
};

// The problem must outlive it.
std::unique_ptr<Learner> make_learner(const Problem& problem, const LearnerOptions& options);
// Each rule gets a switch. The model must outlive it.
std::unique_ptr<Learner> make_switched_learner(const Model& model, const LearnerOptions& options);

}  // namespace pzl
