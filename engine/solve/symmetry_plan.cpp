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

std::function<bool(const Assignment&)> SymmetryPlan::first_of_classes(
    const std::optional<Integer>& limit) const {
  constexpr int kMostRemembered = 200;
  const bool has_shifts = std::ranges::any_of(symmetries, &Symmetry::shift);
  if (!has_shifts || !limit || *limit > kMostRemembered) return nullptr;
  return [classes = SolutionClasses(model, all_of(symmetries), forced, can_fill),
          firsts = std::vector<Assignment>()](const Assignment& solution) mutable {
    const auto is_alike = [&](const Assignment& first) {
      return classes.are_alike(solution, first);
    };
    if (std::ranges::any_of(firsts, is_alike)) return false;
    firsts.push_back(solution);
    return true;
  };
}

}  // namespace pzl
