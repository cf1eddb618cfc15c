#include "engine/explain/why/diagnosis.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "engine/explain/attempt.hpp"
#include "engine/reasons/turning.hpp"

namespace pzl {
namespace {

std::vector<PieceId> newly_turned(const Model& model, const Model& freer,
                                  const Assignment& solution) {
  std::vector<PieceId> pieces;
  for (const PlacementId placement : placements_in(freer, solution)) {
    const PieceId piece = freer.placements[placement].piece;
    const Shape& shape = freer.pieces[piece].orientations[freer.placements[placement].orientation];
    if (!std::ranges::binary_search(model.pieces[piece].orientations, shape))
      pieces.push_back(piece);
  }
  sort_unique(pieces);
  return pieces;
}

std::optional<TurningCure> turning_cure(Compiled& puzzle, const SolveOptions& options) {
  const Model& model = puzzle.model();
  for (const Turning turning : freer_turnings(Turning::Fixed)) {
    const std::optional<Model> freer = with_freer_pieces(model, turning, puzzle.stop());
    if (!freer) continue;
    Compiled relaxed(*freer, puzzle);
    const Attempt attempt = attempt_to_solve(relaxed, options);
    if (attempt.solution)
      return TurningCure{turning, newly_turned(model, *freer, *attempt.solution)};
  }
  return std::nullopt;
}

NoSolution explain_none(Compiled& puzzle, const SolveOptions& options) {
  NoSolution none{puzzle.plain_reason(), minimal_clash(puzzle, options)};
  none.complete = none.clash.minimal;
  try {
    none.cure = turning_cure(puzzle, options);
  } catch (const Stopped&) {
    none.complete = false;
  }
  return none;
}

Diagnosis explain_best(Compiled& puzzle, const SolveOptions& options) {
  Best best = find_best(puzzle, options);
  if (!best.solution && !best.is_proved) throw Stopped();
  if (!best.solution) return explain_none(puzzle.rules_alone(), options);
  const Model& model = puzzle.model();
  BestSolution found{std::move(*best.solution), model.objective->value_of(best.cost)};
  if (!best.is_proved) return found;
  Variant better(with_cost_at_most(model, best.cost - 1), puzzle);
  const Premise premise{RuleId(model.rules.size()), *model.objective, best.cost - 1};
  found.clash = minimal_clash(better.puzzle, options, &premise);
  return found;
}

TwoSolutions contrast(Assignment first, Assignment second) {
  std::vector<bool> differ(first.size());
  for (std::size_t slot = 0; slot < first.size(); ++slot)
    differ[slot] = first[slot] != second[slot];
  return {std::move(first), std::move(second), std::move(differ)};
}

}  // namespace

Diagnosis diagnose(Compiled& puzzle, const SolveOptions& options) {
  if (puzzle.model().objective) return explain_best(puzzle, options);
  std::vector<Assignment> found = first_solutions(puzzle, options, 2);
  if (found.empty()) return explain_none(puzzle.rules_alone(), options);
  if (found.size() == 1) return OneSolution{found[0], spare_givens(puzzle, found[0], options)};
  for (Assignment& solution : found) solution = without_helpers(puzzle.model(), solution);
  std::ranges::sort(found);  // So that the same two are shown alike on every engine.
  return contrast(std::move(found[0]), std::move(found[1]));
}

}  // namespace pzl
