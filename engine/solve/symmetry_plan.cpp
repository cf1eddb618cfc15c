#include "engine/solve/symmetry_plan.hpp"

#include <algorithm>

#include "engine/solve/helpers.hpp"
#include "engine/symmetry/classes.hpp"

namespace pzl {

SymmetryPlan::SymmetryPlan(Compiled& puzzle, const SolveOptions& options)
    : model(puzzle.model()),
      forced(options.forced),
      symmetries(puzzle.symmetries(options.up_to)),
      respected(!model.has_helpers() && std::ranges::all_of(symmetries,
                                                            [&](const Symmetry& motion) {
                                                              return motion.respected &&
                                                                     forced.empty();
                                                            })),
      cut(respected && forced.empty() && !puzzle.ties ? cut_by_motions(model, all_of(symmetries))
                                                      : no_cut(forced, all_of(symmetries))),
      can_fill(model.has_helpers() ? make_visible_checker(puzzle, forced) : nullptr) {}

bool SymmetryPlan::may_have_symmetric_solutions() const {
  return std::ranges::any_of(cut.sectors,
                             [](const Sector& each) { return !each.remaining.empty(); });
}

std::vector<Job> SymmetryPlan::jobs_by_class() const {
  std::vector<Job> jobs;
  for (const Sector& sector : cut.sectors) {
    Job& job = jobs.emplace_back(Job{sector.part, sector.weight});
    if (sector.remaining.empty()) continue;
    job.keep = [classes = SolutionClasses(model, sector.remaining, forced, can_fill)](
                   const Assignment& solution) { return classes.is_least(solution); };
  }
  return jobs;
}

}  // namespace pzl
