// Very many questions that differ only in their forced choices. Most are over in microseconds, so
// each begins on one cursor that is kept warm, and only one that outlasts that goes to a Schedule.
#pragma once

#include "engine/solve/query.hpp"

namespace pzl {

// One per thread. The puzzle must outlive it.
class Batch {
 public:
  // `options.threads` is how many batches share the memory. Throws Stopped on request.
  Batch(Compiled& puzzle, SolveOptions options);
  Batch(const Batch&) = delete;
  ~Batch();

  // As list_solutions, or count_solutions if `visit` is null.
  Outcome run(const Part& forced, const SolutionVisitor* visit);

  // For each later run.
  void set_effort(Work effort) { query_.options.effort = effort; }
  // On the warm cursor. The ledger gets it only when the batch ends.
  Work work() const { return search_ ? search_->work() : 0; }

 private:
  Outcome run_alone(const Part& forced, const SolutionVisitor* visit);

  Compiled& puzzle_;
  Query query_;
  const bool is_empty_;
  const std::vector<Symmetry>& symmetries_;
  const Method method_;
  std::unique_ptr<Search> search_;  // Null if the solutions are not the leaves of one tree.
  Stats::Effort effort_;
};

}  // namespace pzl
