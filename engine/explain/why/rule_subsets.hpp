// Asks of one subset of a puzzle's rules after another whether they can all hold.
#pragma once

#include "engine/explain/rivals.hpp"
#include "engine/explain/why/clash.hpp"

namespace pzl {

// Adds a 0 or 1 for each of so many rules, after the model's own unknowns, and gives their leaves.
std::vector<NodeId> add_switches(Model& model, std::size_t count);
// Takes them out of a solution again.
Assignment without_switches(const Model& original, Assignment solution);

// Each rule gets a switch, so that the rules are compiled once for the learner and once for the
// backtracker. Switched rules search more weakly, so a subset that is not soon settled is also
// compiled by itself.
class RuleSubsets {
 public:
  struct Reply {
    Attempt attempt;
    // If there is no solution and the learner has shown that: the rules that it used, ascending.
    std::optional<std::vector<RuleId>> used;
  };

  // Only these rules are ever on, and any cut, which is never off. The other arguments must outlive
  // it.
  RuleSubsets(Compiled& puzzle, std::vector<RuleId> rules, const SolveOptions& options,
              const Premise* premise);

  // `on` is per rule of the model. Gives up after about `budget`. Throws Stopped on request.
  Reply attempt(const std::vector<bool>& on, Work budget);

  // The learner tries these values first. Cuts may never close in on a solution from afar.
  void stay_near(const Assignment& witness);

  Work work() const { return rivals_.work(); }

 private:
  Attempt search_switched(const std::vector<bool>& on, Work budget);
  Attempt search_alone(const std::vector<bool>& on, Work budget) const;

  const Compiled& puzzle_;
  const SolveOptions& options_;
  const Premise* const premise_;
  const std::vector<RuleId> rules_;
  Rivals rivals_;
  Part near_;
  std::optional<Variant> switched_;  // Made when first needed, as is its batch.
  std::optional<Batch> batch_;
};

}  // namespace pzl
