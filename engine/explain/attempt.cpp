#include "engine/explain/attempt.hpp"

namespace pzl {

std::vector<Assignment> first_solutions(Compiled& puzzle, SolveOptions options, std::size_t most) {
  std::vector<Assignment> found;
  options.limit = most;
  const Outcome outcome = list_solutions(puzzle, options, [&](const Assignment& solution) {
    found.push_back(solution);
    return true;
  });
  if (outcome.status == Outcome::Status::Stopped) throw Stopped();
  return found;
}

Attempt attempt_to_solve(Compiled& puzzle, SolveOptions options, Work budget) {
  Attempt attempt;
  options.up_to = UpTo::None;
  options.limit = 1;
  options.effort = budget;
  // What a budget covers must not depend on the number of threads.
  if (budget != kNoBudget) options.threads = 1;
  const Outcome outcome = list_solutions(puzzle, options, [&](const Assignment& solution) {
    attempt.solution = solution;
    return true;
  });
  attempt.gave_up = outcome.status == Outcome::Status::Stopped;
  if (attempt.gave_up) puzzle.stop().throw_if_requested();
  return attempt;
}

}  // namespace pzl
