// An explanation asks many questions that are much alike. The learner keeps what each one taught
// it, but packings, pigeonholes and wide sums suit the searches far better. So they take turns.
#pragma once

#include "engine/explain/attempt.hpp"
#include "engine/solve/batch.hpp"
#include "engine/solve/contender.hpp"

namespace pzl {

// All of it throws Stopped on request.
class Rivals {
 public:
  // Works on a question for about so long. Returns how much it settled, or 0 if it has no answer.
  using Route = std::function<std::size_t(Work budget)>;

  // The puzzle must outlive it. The learner is dropped if `engine` names another.
  Rivals(Compiled& puzzle, EngineKind engine, std::unique_ptr<Learner> learner);

  // Gives turns to the two until one has an answer; the one whose answers have come cheaper gets
  // more. False if the one whose turn it is has had `budget` in vain.
  bool race(const Route& search, const Route& learn, Work budget = kNoBudget);

  // For the route that searches. Whether the visitor saw every solution.
  bool list(Batch& batch, const Part& part, const SolutionVisitor& visit, Work budget);

  // For the route that learns.
  Learner& learner() { return *learner_; }
  Attempt decide(const Demand& demand, Work budget);

  // It goes on with what it has found out about the two routes.
  void replace_learner(std::unique_ptr<Learner> learner);
  // The learner gets a head start in each race, until a search has won one.
  void favour_learner() { favours_learner_ = true; }

  // By both, so far.
  Work work() const { return as_work(searching_.spent + learning_.spent); }

 private:
  struct Side {
    bool is_in = true;
    double least_turn = 0, growth = 0;
    double spent = 0;
    double clock = 0;  // Its work, weighed by its handicap. The side that is behind goes next.
    double in_vain = 0, last_answer = 0;  // Work since its last answer, and on that answer.
    double recent_work = 1, recently_settled = 0;

    double price() const { return recent_work / (recently_settled + 1); }
  };

  double handicap(const Side& side) const;
  bool give_turn(Side& side, const Route& route, double most);
  double meter() const;

  Compiled& puzzle_;
  std::unique_ptr<Learner> learner_;
  Side searching_, learning_;
  bool favours_learner_ = false;
  double batch_work_ = 0;  // Which the ledger does not have yet.
};

}  // namespace pzl
