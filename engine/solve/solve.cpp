#include "engine/solve/solve.hpp"

#include <algorithm>

#include "engine/solve/best.hpp"
#include "engine/solve/burnside.hpp"
#include "engine/solve/by_places.hpp"
#include "engine/solve/cut_count.hpp"
#include "engine/solve/helpers.hpp"
#include "engine/solve/symmetry_plan.hpp"
#include "engine/solve/total.hpp"
#include "engine/symmetry/symmetries.hpp"

namespace pzl {
namespace {

// Goes through the solutions and keeps one of each class. `visit` may be null.
Outcome sift_classes(Compiled& puzzle, const SymmetryPlan& plan, Query& query,
                     const SolutionVisitor* visit) {
  if (!plan.cut.method.empty()) puzzle.ledger().note_saving("search cut by " + plan.cut.method);
  if (!plan.respected && plan.order() > 1)
    puzzle.ledger().note_saving("each solution compared with its images");
  const std::optional<Integer> limit = query.options.limit;
  Integer classes;
  const auto is_first = visit ? plan.first_of_classes(limit) : nullptr;
  const SolutionVisitor show = [&](const Assignment& solution) {
    if (is_first && !is_first(solution)) return true;
    classes += 1;
    return (*visit)(solution) && classes != limit;
  };
  Task task{is_first ? jobs_of(plan.cut) : plan.jobs_by_class(),
            {{plan.forced}},
            question_of(limit),
            {},
            visit ? &show : nullptr};
  task.with_deciders = true;
  if (limit) task.enough = *limit * plan.order();
  task.watch = [&](double share, const Tallies& tallies) {
    if (!visit) classes = std::max(classes, tallies.total.kept);
    query.report(share, classes);
    return !limit || classes < *limit;
  };
  try {
    Schedule schedule(puzzle, query, std::move(task));
    if (schedule.run(puzzle.policy().components_after) == Schedule::Status::Paused &&
        schedule.tallies().total.found == 0) {
      // The order must not depend on how long this takes.
      Query aside(query.options);
      aside.options.on_progress = {};
      if (has_empty_component(puzzle, aside) || Refuter(puzzle, query, plan.cut).race(schedule)) {
        return query.outcome(0, 0);
      }
    }
    if (schedule.run() == Schedule::Status::Finished) {
      const Tally& all = schedule.tallies().total;
      return query.outcome(is_first ? classes : all.kept, all.found);
    }
  } catch (const Stopped&) {
    return query.outcome(classes, std::nullopt);
  }
  return query.outcome(classes, std::nullopt);
}

Outcome answer_by_plan(Compiled& puzzle, const SolveOptions& options,
                       const SolutionVisitor* visit) {
  Query query(options);
  if (!visit) {
    if (const std::optional<Outcome> outcome = count_by_places(puzzle, query)) return *outcome;
  }
  const SymmetryPlan plan(puzzle, options);
  if (visit || !plan.respected) return sift_classes(puzzle, plan, query, visit);
  const auto count_all = [&](TotalRequest request) {
    if (!plan.symmetries.empty()) request.cut = &plan.cut;
    return count_total(puzzle, query, request);
  };
  return count_classes(puzzle, query, plan.symmetries, count_all,
                       plan.may_have_symmetric_solutions() ? by_fixed_models(puzzle) : nullptr);
}

// Helpers that follow from the rest are ordinary slots, unless a motion would leave them behind. A
// count takes turns at proving that and at visiting the solutions.
Outcome answer_with_helpers(Compiled& puzzle, const SolveOptions& options,
                            const SolutionVisitor* visit) {
  const Policy& policy = puzzle.policy();
  const std::vector<Symmetry>& motions = puzzle.symmetries(options.up_to);
  const bool move_along = std::ranges::all_of(
      motions, [&](const Symmetry& motion) { return motion.respected && options.forced.empty(); });
  double effort = policy.helper_proof + 16 * puzzle.reading_work();
  for (; move_along; effort *= 4) {
    const std::optional<bool> follow = helpers_follow(puzzle, options, as_work(effort));
    if (follow == true) {
      puzzle.ledger().note_saving("the helpers follow from the rest");
      return answer_by_plan(puzzle.rules_alone(), options, visit);
    }
    if (follow || visit || effort > policy.last_helper_proof || options.effort != UINT64_MAX) break;
    SolveOptions for_a_while = options;
    for_a_while.effort = as_work(2 * effort);
    for_a_while.threads = 1;
    Outcome outcome = answer_by_plan(puzzle, for_a_while, nullptr);
    if (outcome.status != Outcome::Status::Stopped || puzzle.stop().requested()) return outcome;
  }
  return answer_by_plan(puzzle, options, visit);
}

Outcome answer(Compiled& puzzle, const SolveOptions& options, const SolutionVisitor* visit) {
  if (puzzle.model().objective) return answer_among_best(puzzle, options, visit);
  Query query(options);
  try {
    if (is_plainly_empty(puzzle, query)) return query.outcome(0, 0);
    return (puzzle.model().has_helpers() ? answer_with_helpers : answer_by_plan)(puzzle, options,
                                                                                 visit);
  } catch (const Stopped&) {
    return query.outcome(0, std::nullopt);
  }
}

}  // namespace

void require_one_tree(const Model& model, EngineKind engine, std::string_view purpose) {
  const char* const obstacle = model.objective             ? "`minimise` or `maximise`"
                               : model.has_helpers()       ? "helpers"
                               : engine == EngineKind::Sat ? "--engine sat"
                                                           : nullptr;
  if (obstacle) throw Refusal(std::string(purpose) + " cannot be used with " + obstacle);
}

Outcome count_solutions(Compiled& puzzle, const SolveOptions& options) {
  return answer(puzzle, options, nullptr);
}

Outcome list_solutions(Compiled& puzzle, const SolveOptions& options,
                       const SolutionVisitor& visit) {
  return answer(puzzle, options, &visit);
}

}  // namespace pzl
