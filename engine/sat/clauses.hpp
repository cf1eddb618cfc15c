// The clauses of one plan, in a solver, with all that has been learnt from them.
#pragma once

#include "engine/sat/planner.hpp"
#include "engine/sat/solver.hpp"

namespace pzl::sat {

// Its calls throw CircuitTooLarge, and Stopped on request.
class Clauses {
 public:
  Clauses(const Planner& planner, Plan plan, const Stop& stop, Circuit::Limits limits, Tally& tally,
          bool sprints);

  // Goes on encoding until the tally's work reaches the deadline. Returns whether it has finished.
  bool encode(Work deadline);
  const Encoder& encoder() const { return encoder_; }

  // The rest are for when it has. These four mean what they do for a Learner.
  void exclude(const Assignment& solution);
  void require(const Part& choices);
  void want_any(const Part& choices);
  void prefer(const Part& choices);

  // `on` is per switch. A model that needs cuts gets them, and the verdict is then Verdict::Paused.
  Verdict solve(const Demand& demand, const std::vector<bool>& on, Work deadline);
  // After Verdict::Solution.
  Assignment solution();
  // After Verdict::None, whether the proof used a switch that is on.
  bool is_to_blame(RuleId rule);

 private:
  void hand_over();
  Literals literals(const Part& part);

  const Model& model_;
  Tally& tally_;
  std::size_t most_bytes_;
  Circuit circuit_;
  Solver solver_;
  Encoder encoder_;
  std::size_t effort_counted_ = 0;
  std::map<Integer, Literal> cost_tests_;
  Part wanted_, preferred_;
  Literal want_ = kTrue;
};

}  // namespace pzl::sat
