#include "engine/solve/best.hpp"

#include <algorithm>

#include "engine/solve/schedule.hpp"

namespace pzl {
namespace {

// The matrix engines cannot lower a bound as they go, so each bound is compiled as a rule.
void bisect_by_rules(Compiled& puzzle, Query& query, Standing& standing) {
  SolveOptions first = query.options;
  first.limit = 1;
  first.up_to = UpTo::None;
  first.on_progress = {};
  while (!standing.is_closed()) {
    const Integer most = standing.halfway().value_or(standing.best.cost);
    Variant bounded(with_cost_at_most(puzzle.model(), most), puzzle);
    const Outcome outcome = list_solutions(bounded.puzzle, first, [&](const Assignment& solution) {
      return standing.offer(solution), true;
    });
    if (outcome.status == Outcome::Status::Stopped) throw Stopped();
    if (outcome.count == 0) standing.rule_out(most);
  }
}

Standing seek_best(Compiled& puzzle, const SolveOptions& options,
                   const std::optional<Integer>& goal = {}) {
  const Objective& objective = *puzzle.model().objective;
  Standing standing(puzzle.model(), goal);
  Query query(options);
  Task task{.jobs = {{options.forced}}, .question = Question::Best, .standing = &standing};
  task.watch = [&](double, const Tallies&) {
    Progress progress{.bound = objective.value_of(standing.least)};
    if (standing.best.solution) progress.best = objective.value_of(standing.best.cost);
    query.report(progress);
    return true;
  };
  try {
    if (is_plainly_empty(puzzle, query)) {
      standing.best.is_proved = true;
    } else if (options.engine == EngineKind::Dlx || options.engine == EngineKind::Bitset) {
      bisect_by_rules(puzzle, query, standing);
    } else {
      standing.best.is_proved =
          Schedule(puzzle, query, std::move(task)).run() == Schedule::Status::Finished;
    }
  } catch (const Stopped&) {
    // What was found stands.
  }
  standing.best.is_proved |= standing.is_closed();
  standing.best.engine = query.engine;
  return standing;
}

// Null unless `best` is proved and has a solution. That of the whole puzzle is found only once.
std::shared_ptr<Variant> best_only(Compiled& puzzle, const SolveOptions& options, Best& best) {
  const auto make = [&] {
    const Standing standing = seek_best(puzzle, options);
    best = standing.best;
    if (!best.is_proved || !best.solution) throw Stopped();
    auto tied = std::make_shared<Variant>(with_cost_at_most(puzzle.model(), best.cost), puzzle);
    tied->puzzle.ties = std::make_shared<Ties>(Ties{puzzle, best.cost, standing.table, best});
    return tied;
  };
  try {
    std::shared_ptr<Variant> tied = options.forced.empty() ? puzzle.best_only.get(make) : make();
    best = tied->puzzle.ties->first;
    return tied;
  } catch (const Stopped&) {
    return nullptr;
  }
}

}  // namespace

Standing::Standing(const Model& model, const std::optional<Integer>& goal)
    : best{.cost = goal.value_or(model.graph.high(model.objective->cost)) + 1},
      least(goal.value_or(model.graph.low(model.objective->cost))),
      has_goal_(goal),
      cost_(model, model.objective->cost) {}

void Standing::offer(const Assignment& solution) {
  const Integer cost = cost_.value(solution);
  if (cost >= best.cost) return;
  best.solution = solution;
  best.cost = cost;
}

void Standing::rule_out(const std::optional<Integer>& most) {
  least = std::max(least, most ? *most + 1 : best.cost);
}

std::optional<Integer> Standing::as_good() const {
  return best.solution ? best.cost : just_better();
}

std::optional<Integer> Standing::just_better() const {
  if (!best.solution && !has_goal_) return std::nullopt;
  return best.cost - 1;
}

std::optional<Integer> Standing::halfway() const {
  const std::optional<Integer> most = just_better();
  return most ? least + floor_div(*most - least, 2) : most;
}

Best find_within(Compiled& puzzle, const SolveOptions& options, const Integer& most) {
  return seek_best(puzzle, options, most).best;
}

Best find_best(Compiled& puzzle, const SolveOptions& options) {
  Best best;
  best_only(puzzle, options, best);
  return best;
}

Outcome answer_among_best(Compiled& puzzle, const SolveOptions& options,
                          const SolutionVisitor* visit) {
  SolveOptions for_best = options;
  if (!options.forced_moves_best) for_best.forced.clear();
  Best best;
  const std::shared_ptr<Variant> tied = best_only(puzzle, for_best, best);
  // Where there is any solution, there is a best one.
  const bool has_one = best.solution && for_best.forced == options.forced;
  Outcome outcome{best.is_proved ? Outcome::Status::Complete : Outcome::Status::Stopped};
  outcome.engine = best.engine;
  if (tied && has_one && options.limit == 1) {
    if (visit) (*visit)(*best.solution);
    outcome.status = Outcome::Status::ReachedLimit;
  } else if (tied) {
    outcome = visit ? list_solutions(tied->puzzle, options, *visit)
                    : count_solutions(tied->puzzle, options);
  }
  if (has_one) outcome.count = std::max<Integer>(outcome.count, 1);
  if (best.solution) outcome.best = puzzle.model().objective->value_of(best.cost);
  outcome.best_is_proved = best.is_proved;
  return outcome;
}

}  // namespace pzl
